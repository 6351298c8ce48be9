"""The station's secret, and what is signed with it: players' links and the referee's cookie."""

import hmac
import secrets

from station.store.journal import Journal


def station_secret(journal: Journal) -> bytes:
    """What this station signs its links with. It never leaves the data folder."""
    if journal.note("secret") is None:
        journal.commit(notes={"secret": secrets.token_hex(32)})
    return bytes.fromhex(journal.note("secret"))


def signature(secret: bytes, text: str) -> str:
    return hmac.new(secret, text.encode(), "sha256").hexdigest()


def is_same_secret(shown: str, own: str) -> bool:
    """The time that this takes says nothing of how near a guess was."""
    return hmac.compare_digest(shown.encode(), own.encode())
