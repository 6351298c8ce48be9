// The referee's console. The address after the # says which tab is open, so Back works.

import { call } from "../lib/api.js";
import { $, find } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { oneAtATime, poll } from "../lib/timing.js";
import { attempt } from "../lib/widgets.js";
import { foundryCard } from "./foundry.js";
import { showGames } from "./games.js";
import { showLog } from "./log.js";
import { expectAQuestion, showNow, showPublic } from "./now.js";
import { refreshParty, showPartysOwed } from "./party.js";
import { phonesCard } from "./phones.js";
import { pixelsCard } from "./pixels.js";
import { showPlay } from "./play.js";
import { showSheets } from "./sheets.js";

// Hidden rolls and other stations' edits leave the public view alone, so they are asked for.
const POLL_MS = 2000;
/** @type {Record<string, (detail: string, how: { afresh: boolean }) => unknown>} */
const TABS = { now: refreshParty, play: showPlay, sheets: showSheets, log: showLog, games: showGames, more() {} };
const LIVE_TABS = ["now", "sheets", "log"];

/** What the open tab was last drawn from. */
let drawnFrom = "";
let paused = false;

function place() {
  const [tab, ...rest] = location.hash.slice(1).split("/");
  return Object.hasOwn(TABS, tab) ? [tab, decodeURIComponent(rest.join("/"))] : ["now", ""];
}

async function open() {
  const [tab, detail] = place();
  for (const name of Object.keys(TABS)) $(name).hidden = name !== tab;
  for (const link of find(document, ".tabs").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${tab === "games" ? "more" : tab}` ? "page" : null;
  }
  scrollTo(0, 0);
  await attempt(async () => TABS[tab](detail, { afresh: true }));
  $(tab).focus({ preventScroll: true });
}

const refresh = oneAtATime(async () => {
  const now = await call("/api/console/now");
  paused = now.paused;
  $("pause").textContent = paused ? "Resume" : "Pause all";
  $("pause").className = paused ? "primary" : "";
  $("paused").textContent = paused ? "Play is paused, and every countdown is frozen." : "";
  await showNow(now);
  showPartysOwed(now);
  const [tab, detail] = place();
  const latest = JSON.stringify([now.version, now.table.question?.id, now.screen.question?.id]);
  if (latest !== drawnFrom && LIVE_TABS.includes(tab)) await TABS[tab](detail, { afresh: false });
  drawnFrom = latest;
});

function keepFresh() {
  refresh().catch(({ status }) => status === 401 && location.reload());
}

$("pause").onclick = () => attempt(() => call("/api/console/pause", { paused: !paused }).then(refresh));
$("sign-out").onclick = () =>
  attempt(() =>
    call("/api/sign-out", {}).then(() => {
      sessionStorage.clear();
      location.reload();
    }),
  );

await refereeSignedIn();
$("pause").hidden = false;
$("more").prepend(phonesCard());
$("sign-out").before(foundryCard(), pixelsCard());
addEventListener("hashchange", open);
addEventListener("acted", () => {
  expectAQuestion();
  keepFresh();
});
poll(keepFresh, POLL_MS);
watch((view) => {
  $("name").textContent = view.station;
  showPublic(view);
  keepFresh();
});
open();
