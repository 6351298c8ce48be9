// The party: a card for each character, whose meters change with a tap, and whose rolls open under it.

import { act, call } from "../lib/api.js";
import { markTags, portrait, showMeters, showOwed } from "../lib/character-sheet.js";
import { $, element, fill, find, redraw } from "../lib/dom.js";
import { oneAtATime } from "../lib/timing.js";
import { attempt, button } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { memberPanel } from "./member.js";
import { addSheet } from "./sheets.js";

/** A smaller party is taken in at a glance, and gets no search box. */
const SEARCH_FROM = 9;
const UNDO_OFFER_MS = 6000;
const CHOSEN_GAME = "party-game";

const search = $("find", HTMLInputElement);
/** @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {Api.Member[]} */
let members = [];
/** @type {Api.Now | undefined} */
let now;
/** @type {ReturnType<typeof memberPanel> | undefined} */
let panel;
let game = localStorage.getItem(CHOSEN_GAME) ?? "";
let undoOffer = 0;

export const refreshParty = oneAtATime(async () => {
  const party = await call(`/api/console/party?${new URLSearchParams({ find: search.value, game })}`);
  members = party.members;
  if (!party.games.some(([name]) => name === game)) game = "";
  if (!members.some(({ id }) => id === panel?.id)) closePanel();
  showFilters(party);
  arrangeCards();
  showCards();
  await panel?.refresh(game);
});

/**
 * Countdowns run on between one fetch of the party and the next.
 * @param {Api.Now} latest
 */
export function showPartysOwed(latest) {
  now = latest;
  showCards();
}

/** @param {Api.Party} party */
function showFilters({ games, found, everyone }) {
  /** @param {[string, string]} game */
  function choice([name, title]) {
    const made = button(title, () => {
      game = name;
      localStorage.setItem(CHOSEN_GAME, name);
      return refreshParty();
    });
    made.ariaPressed = String(name === game);
    return made;
  }
  search.hidden = everyone < SEARCH_FROM && !search.value;
  $("party-games").hidden = games.length < 2;
  redraw($("party-games"), [games, game], () => [choice(["", "All"]), ...games.map(choice)]);
  $("no-party").hidden = everyone > 0;
  const some = `${members.length} of ${counted(found, "character")}. Search by name, badge or mark for the rest.`;
  $("party-note").textContent = members.length < found ? some : everyone && !found ? "Nobody matches." : "";
}

/** Cards are kept and not drawn again, so that focus and a half-typed formula survive. */
function arrangeCards() {
  for (const [id, card] of cards) {
    if (members.some((member) => member.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  const wanted = members.flatMap(({ id }) => {
    const card = cards.get(id) ?? emptyCard(id);
    cards.set(id, card);
    return id === panel?.id ? [card, panel.holder] : [card];
  });
  const grid = $("members");
  for (const [at, each] of wanted.entries()) {
    if (grid.children[at] !== each) grid.insertBefore(each, grid.children[at] ?? null);
  }
}

/** @param {string} id */
const emptyCard = (id) =>
  element(
    "article",
    { className: "card member" },
    element("button", { className: "who", onclick: () => attempt(() => toggle(id)) }),
    element("div", { className: "meters", "data-repeats": "" }),
    element("p", { className: "marks" }), // Below the meters, so that a new mark moves no button.
    element("ul", { className: "owes" }),
  );

function showCards() {
  for (const { id, name, badge, meters, marks, owes, asked } of members) {
    const card = cards.get(id);
    if (!card) continue;
    const who = find(card, ".who");
    card.ariaLabel = name;
    card.classList.toggle("asked", asked);
    who.ariaExpanded = String(id === panel?.id);
    redraw(who, [name, badge, asked], () => [
      portrait(name),
      element("span", { className: "name" }, element("b", {}, name), " ", element("small", {}, badge)),
      asked && element("span", { className: "tag turn" }, "Their turn"),
    ]);
    redraw(find(card, ".marks"), marks, () => markTags(marks));
    showMeters(find(card, ".meters"), meters, (field, step) => nudge(id, field, step));
    const owed = (now?.owed ?? []).filter((each) => owes.includes(each.id));
    const take = (/** @type {string} */ owed) => act("/api/take", { owed });
    showOwed(find(card, ".owes"), owed, { name, allPaused: Boolean(now?.paused) }, take);
  }
}

/** @param {string} id */
async function toggle(id) {
  const opened = id === panel?.id ? undefined : memberPanel(id);
  await opened?.refresh(game);
  closePanel();
  panel = opened;
  arrangeCards();
  showCards();
  opened?.holder.scrollIntoView({ block: "nearest" });
  if (opened) cards.get(id)?.scrollIntoView({ block: "nearest" });
}

function closePanel() {
  panel?.holder.remove();
  panel = undefined;
}

/**
 * @param {string} id
 * @param {string} field
 * @param {number} step
 */
async function nudge(id, field, step) {
  const { record, words } = await act("/api/console/party/nudge", { id, field, step });
  const undo = () => act("/api/undo", { record, reason: "A slip of the finger" }).then(withdrawOffer);
  fill($("nudged"), [element("span", {}, words), button("Undo", undo)]);
  clearTimeout(undoOffer);
  undoOffer = setTimeout(withdrawOffer, UNDO_OFFER_MS);
}

const withdrawOffer = () => fill($("nudged"), []);

addEventListener("hashchange", withdrawOffer);
search.oninput = () => attempt(refreshParty);
$("add-character").onclick = () => addSheet("character");
