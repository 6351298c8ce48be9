"""Discord as a device: it empties the outbox in order, and says what is wrong if it cannot.

A webhook cannot be asked whether it took a message. So one is sent again only if it certainly was
not taken, and a doubtful one is given up, in plain sight: a roll shown twice looks like two rolls.
"""

import threading
import time
from contextlib import closing
from functools import partial

from station.background import in_thread
from station.discord.outbox import Outbox, Post
from station.discord.settings import DiscordSettings
from station.discord.webhook import Reply, Webhook
from station.runtime.link import Link
from station.store.queries import JournalReader

LOOK_SECONDS = 0.25
RETRY_SECONDS = 1.0, 30.0
"""The first wait after a failure, and the longest that doubling makes it."""
TROUBLE = {
    "not taken": "Cannot reach Discord. Results will be posted when it is back.",
    "unsure": "Discord did not answer. A result may be missing there, and is not sent twice.",
    "refused": "Discord refused a result. It is missing there.",
    "gone": "Discord does not know this webhook. Put in a new one, and restart.",
}


def run(link: Link, settings: DiscordSettings) -> None:
    """The calls are made in another thread, so that a slow one is not taken for a hung device."""
    stopping = threading.Event()
    work = in_thread("discord calls", partial(_deliver, link, settings, stopping))
    while link.rest(LOOK_SECONDS) and not work.done():
        pass
    stopping.set()
    work.result()


def _deliver(link: Link, settings: DiscordSettings, stopping: threading.Event) -> None:
    journal = link.post(lambda controller: controller.clerk.journal).result()
    folder = journal.path.parent
    with (
        closing(JournalReader(folder)) as reader,
        closing(Outbox(folder, reader, journal.writer)) as outbox,
        closing(Webhook(settings.webhook.get_secret_value())) as webhook,
    ):
        reachable, call_at, retry = False, 0.0, RETRY_SECONDS[0]
        while not stopping.is_set():
            outbox.follow()
            post = outbox.next() if time.monotonic() >= call_at else None
            if time.monotonic() < call_at or (reachable and not post):
                stopping.wait(LOOK_SECONDS)
                continue
            reply = _send(post, outbox, webhook) if post else _repeatable(webhook.check())
            reachable = reply.verdict not in ("not taken", "slow down")
            if reply.verdict == "done":
                link.working()
            elif reply.verdict in TROUBLE:
                link.fault(TROUBLE[reply.verdict])
            failed = reply.verdict in ("not taken", "unsure")
            pause = float("inf") if reply.verdict == "gone" else max(reply.wait, retry * failed)
            call_at = time.monotonic() + pause
            retry = min(2 * retry, RETRY_SECONDS[1]) if failed else RETRY_SECONDS[0]


def _send(post: Post, outbox: Outbox, webhook: Webhook) -> Reply:
    if post.message:
        reply = _repeatable(webhook.edit(post.message, post.text))
        if reply.verdict in ("done", "refused"):
            outbox.mark(post.roll, post.message, due=False)
        return reply
    # Given up in advance, in case the plug is pulled before the answer comes.
    reply = webhook.post(post.text, lambda: outbox.mark(post.roll, "", due=False))
    if reply.verdict == "done":
        outbox.mark(post.roll, reply.message, due=False)
    elif reply.verdict in ("slow down", "not taken", "gone"):
        outbox.mark(post.roll, None, due=True)
    return reply


def _repeatable(reply: Reply) -> Reply:
    """For a call that does no harm if it is made twice."""
    return Reply("not taken", wait=reply.wait) if reply.verdict == "unsure" else reply
