// The settings page: a draft of the configuration, saved all at once. A new station gets it a card at a time.

import { call, messageOf } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, fill, find, list, submitting } from "../lib/dom.js";
import { watch } from "../lib/feed.js";
import { showLook } from "../lib/look.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { sleep } from "../lib/timing.js";
import { attempt, button } from "../lib/widgets.js";
import { cards } from "./cards.js";
import { same } from "./fields.js";
import { askForCode, showInvitation } from "./joining.js";
import { savePin, showPin } from "./pin.js";
import { showWifi } from "./wifi.js";
import { changesInWords, KEY_AT_FAULT, placeOf, refusalInWords } from "./words.js";

const RETRY_MS = 500;
const RESTART_MS = 120_000;
const NOTICES = {
  running: "",
  edited: "The file has been edited since the station started. Save to put that in force.",
  spoilt: "The file has a mistake, so these are the last settings that worked. Saving replaces the file.",
};

const form = $("form", HTMLFormElement);
/** @type {Api.Settings} */
let settings;
/** @type {{ values: unknown, games: unknown }} */
let draft;
/** @type {Api.View["faults"]} */
let faults = [];
/** On a new station, which of `steps()` is on show. */
let step = 0;
let busy = "";
let done = "";

const isChanged = () => !same(draft, { values: settings.values, games: settings.games });
const steps = () => [
  ["start", "wifi"],
  ["station"],
  ["look"],
  ["games"],
  ...(settings.pin_is_fixed ? [] : [["pin"]]),
  ["event"],
];

/**
 * @param {"values" | "games"} key
 * @returns {import("./fields.js").Slot}
 */
const slot = (key) => ({
  path: [],
  saved: settings[key],
  get: () => draft[key],
  set(value) {
    draft[key] = value;
    done = "";
    showBar();
  },
});

/** @param {Api.Settings} latest */
function load(latest) {
  settings = latest;
  draft = { values: settings.values, games: settings.games };
  const partsWereOpen = form.querySelector("details")?.open ?? false;
  fill(form, cards(settings, slot("values"), slot("games")));
  find(form, "details", HTMLDetailsElement).open = partsWereOpen;
  $("notice").textContent = NOTICES[settings.file_is];
  $("file").textContent = `These settings are kept in ${settings.file}.`;
  showRefusal("");
  showPin(settings.pin_is_fixed);
  showEarlier();
  showPartsFaults();
  showCards();
  attempt(() => showInvitation(settings));
}

function showCards() {
  const all = [...document.querySelectorAll("main .card[id]:not(#bar)")];
  /** @param {string} id */
  const isWanted = (id) => {
    if (settings.new) return steps()[step].includes(id);
    return id === "onward" ? step > 0 : id !== "start";
  };
  for (const card of all)
    card.toggleAttribute("hidden", !isWanted(card.id) || (card.id === "wifi" && !settings.has_wifi));
  form.hidden = !form.querySelector(".card:not([hidden])");
  const linked = all.filter((card) => card.getAttribute("data-link") && !card.hasAttribute("hidden"));
  fill(
    $("contents"),
    linked.map((card) => element("a", { href: `#${card.id}` }, card.getAttribute("data-link"))),
  );
  $("contents").hidden = settings.new;
  $("step").hidden = !settings.new || !step;
  $("step").textContent = `Step ${step} of ${steps().length - 1}`;
  showBar();
}

function showBar() {
  const canSave = !settings.new && !busy && (isChanged() || settings.file_is !== "running");
  const isStepping = settings.new && step > 0 && !busy;
  const restarts = !same(draft.values, settings.values) || settings.file_is !== "running";
  const unsaved = restarts ? "Saving restarts the station. No play is lost." : "Not saved yet.";
  $("state").textContent = busy || (canSave ? unsaved : done);
  $("state").className = done && !canSave ? "success" : "";
  $("save").hidden = !canSave;
  $("discard").hidden = !canSave || !isChanged();
  $("previous").hidden = $("next").hidden = !isStepping;
  $("next").textContent = step === steps().length - 1 ? "Finish" : "Next";
  $("bar").hidden = !(canSave || isStepping || busy || done || $("refused").textContent);
  form.inert = Boolean(busy);
}

function showPartsFaults() {
  for (const line of form.querySelectorAll("[data-fault]")) {
    line.textContent = faults.find(({ part }) => part === line.getAttribute("data-fault"))?.message ?? "";
  }
}

function showEarlier() {
  const lines = settings.earlier.map(({ number, faults, changes }) => {
    const failed = faults?.map((part) => placeOf([part])).join(", ");
    const verdict = !faults ? "Never ran" : failed ? `Had a fault: ${failed}` : "Worked";
    const goBack = () =>
      ask(
        "Go back",
        [],
        () => call("/api/settings/back", { seen: settings.seen, number }).then((saved) => void settle(saved)),
        {
          note: `This will change. What is saved now is kept, to come back to.${isChanged() ? " What you have typed and not saved is dropped." : ""}`,
          below: element("div", { className: "preview" }, list("", changesInWords(changes))),
        },
      );
    const about = element(
      "div",
      {},
      element("b", { className: faults?.length === 0 ? "success" : "muted" }, verdict),
      element("p", { className: "muted small" }, "Going back changes"),
      list("small", changesInWords(changes)),
    );
    return element("li", {}, element("div", { className: "spread" }, about, button("Go back…", goBack)));
  });
  const none = element("li", { className: "muted" }, "Whenever you save, the settings from before are kept here.");
  fill(find($("earlier"), "ul"), lines.length ? lines : [none]);
}

/**
 * Say why, and lead to the field that it is about.
 * @param {string} message
 */
function showRefusal(message) {
  $("refused").textContent = refusalInWords(message);
  const keys = [...message.matchAll(KEY_AT_FAULT)].map((found) => found[1]);
  const inputs = [...form.querySelectorAll("input")];
  for (const input of inputs) input.ariaInvalid = keys.includes(input.name) ? "true" : null;
  const first = inputs.find((input) => input.ariaInvalid);
  if (first) reveal(first);
}

/** @param {HTMLElement} input */
function reveal(input) {
  input.closest("details")?.setAttribute("open", "");
  const own = steps().findIndex((ids) => ids.includes(input.closest(".card")?.id ?? ""));
  if (settings.new && own >= 0) step = own;
  showCards();
  input.focus();
}

function isFilledIn() {
  const wrong = [...form.querySelectorAll("input")].find((input) => !input.validity.valid);
  if (wrong) reveal(wrong);
  return wrong?.reportValidity() ?? true;
}

/** @param {string} doing */
function setBusy(doing) {
  busy = doing;
  showBar();
}

/**
 * After a change: wait for the station, if it is starting again, and show what it has now.
 * @param {Api.Saved} saved
 */
async function settle({ restarting }) {
  setBusy(restarting ? "Saved. The station is starting again…" : "Saving…");
  const [{ start }, giveUpAt] = [settings, Date.now() + RESTART_MS];
  while (Date.now() < giveUpAt) {
    const latest = await call("/api/settings").catch(() => null);
    if (latest && (!restarting || latest.start !== start)) {
      [busy, done] = ["", "Saved, and in force."];
      call("/api/look").then(showLook, () => {});
      return load(latest);
    }
    await sleep(RETRY_MS);
  }
  setBusy("It is saved, but the station has not come back. Switch it off and on, and load this page again.");
}

async function save() {
  if (busy || !isFilledIn()) return;
  showRefusal("");
  setBusy("Saving…");
  try {
    await settle(await call("/api/settings", { seen: settings.seen, ...draft }));
  } catch (error) {
    setBusy("");
    showRefusal(messageOf(error));
    showBar();
  }
}

/** @param {number} by */
async function move(by) {
  if (by > 0 && !(isFilledIn() && (await savePin()))) return;
  if (step + by === steps().length) return save();
  step += by;
  showRefusal("");
  showCards();
  scrollTo(0, 0);
}

form.onsubmit = submitting(() => {
  if (settings.new) move(1);
  else if (!$("save").hidden) save();
});
$("discard").onclick = () => load(settings);
$("begin").onclick = $("next").onclick = () => move(1);
$("previous").onclick = () => move(-1);
$("join").onclick = $("begin-join").onclick = () => askForCode(settings, (saved) => void settle(saved));
$("skip").onclick = () =>
  attempt(() => call("/api/settings/welcome", {}).then(() => load({ ...settings, new: false })));

await refereeSignedIn();
await attempt(async () => {
  load(await call("/api/settings"));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  addEventListener("beforeunload", (event) => isChanged() && !busy && event.preventDefault());
  if (settings.has_wifi) showWifi();
});
watch((view) => {
  faults = view.faults;
  showPartsFaults();
});
