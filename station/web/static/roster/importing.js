// Choosing a file, seeing what the station makes of it, and importing it.

import { call, messageOf, Refusal } from "../lib/api.js";
import { $, element, fill } from "../lib/dom.js";
import { button, row } from "../lib/widgets.js";
import { counted, labelOf } from "../lib/words.js";
import { nameAndNumber, tickBox } from "./parts.js";

/**
 * What is imported: its route, the word for one row, what a column can be besides a field of a
 * game, and whether a column of numbers may make a field of its own.
 * @typedef {{ path: "/api/roster/import" | "/api/jobs/import", noun: string, roles: Record<string, string>, takesAnyNumber: boolean }} Subject
 */

/** @type {Subject} */
const CHARACTERS = {
  path: "/api/roster/import",
  noun: "character",
  roles: {
    ignore: "Leave out",
    name: "Name",
    badge: "Badge",
    specialty: "Specialty",
    level: "Its level",
    note: "Secret note",
  },
  takesAnyNumber: true,
};
const MOST_SHOWN = 200;
const FEW_DOUBTS = 3;
const KEEP_THEIR_PLACE = ["#columns", ".doubts"];
const LARGEST_FILE = 10_000_000;

/** @type {File} */
let file;
/** @type {{ sheet: string, columns: Record<string, string>, same: Record<number, boolean>, skip_problems: boolean, remove_missing: boolean }} */
let how;
/** @type {() => unknown} */
let onImported;
let subject = CHARACTERS;
let columnsOpen = false;
let asked = 0;

/**
 * @param {() => unknown} then
 * @param {Subject} [of]
 */
export function offerImport(then, of = CHARACTERS) {
  subject = of;
  onImported = then;
  $("file").onchange = () => choose([...($("file", HTMLInputElement).files ?? [])]);
  // A file that misses the box would otherwise replace the page.
  document.ondragover = (event) => {
    event.preventDefault();
    $("drop").classList.add("over");
  };
  document.ondragleave = () => $("drop").classList.remove("over");
  document.ondrop = (event) => {
    event.preventDefault();
    $("drop").classList.remove("over");
    choose([...(event.dataTransfer?.files ?? [])]);
  };
}

/** @param {File[]} files */
export async function choose(files) {
  if (!files.length) return;
  forget();
  $("file-name").textContent = files.length === 1 ? files[0].name : counted(files.length, "file");
  if (files.length > 1 && !files.every(({ name }) => /\.json$/i.test(name))) {
    $("unreadable").textContent = "Choose one spreadsheet at a time, or any number of Foundry VTT actors.";
    return;
  }
  // Foundry exports one actor a file. Together they make one list.
  const texts = files.length > 1 && (await Promise.all(files.map((each) => each.text())));
  file = texts ? new File([`[${texts.join(",")}]`], "actors.json") : files[0];
  await read("");
}

/** @param {string} sheet */
async function read(sheet) {
  how = { sheet, columns: {}, same: {}, skip_problems: false, remove_missing: false };
  await preview();
}

function forget() {
  asked += 1;
  columnsOpen = false;
  $("file", HTMLInputElement).value = $("unreadable").textContent = $("imported").textContent = "";
  $("file-name").textContent = "Choose a file, or drop it here";
  $("preview").replaceChildren();
}

/**
 * Preview the file or, given the digest of a preview, do what that preview said.
 * @param {string} [digest]
 */
async function send(digest = "") {
  // A browser will not read a file that has changed, and sending one fails as a lost network does.
  const bytes = await file
    .slice(0, LARGEST_FILE + 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(`${file.name} has been saved or moved since you chose it. Choose it again.`);
    });
  const query = new URLSearchParams({
    sheet: how.sheet,
    columns: JSON.stringify(how.columns),
    skip_problems: String(how.skip_problems),
    remove_missing: String(how.remove_missing),
    same: JSON.stringify(how.same),
    preview: String(!digest),
    digest,
  });
  return call(/** @type {const} */ (`${subject.path}?${query}`), new Blob([bytes]));
}

async function preview() {
  const mine = ++asked;
  try {
    const found = await send();
    if (mine !== asked) return;
    const focused = document.activeElement?.id;
    const scrolled = KEEP_THEIR_PLACE.map((list) => document.querySelector(list)?.scrollTop);
    $("unreadable").textContent = "";
    fill($("preview"), drawn(found));
    for (const [at, list] of KEEP_THEIR_PLACE.entries()) document.querySelector(list)?.scrollTo({ top: scrolled[at] });
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  } catch (error) {
    if (mine === asked) $("unreadable").textContent = messageOf(error);
  }
}

/** @param {Api.Import} found */
async function store(found) {
  const { summary } = await send(found.digest).catch(async (error) => {
    if (error instanceof Refusal && error.status === 409) await preview();
    throw error;
  });
  forget();
  $("imported").textContent = `Imported ${summary}.`;
  $("file").focus();
  await onImported();
}

/** @param {Api.Import} found */
function drawn(found) {
  const { characters, problems, warnings, missing, losses, doubts } = found;
  const go = button(`Import ${counted(characters.length, subject.noun)}`, () => store(found), "primary");
  const unanswered = doubts.filter(({ answered }) => !answered);
  go.disabled = !characters.length || (problems.length > 0 && !how.skip_problems) || unanswered.length > 0;
  /**
   * @param {"skip_problems" | "remove_missing"} name
   * @param {...Child} label
   */
  const option = (name, ...label) =>
    tickBox(
      {
        id: name,
        checked: how[name],
        onchange: ({ target }) => {
          how[name] = target.checked;
          preview();
        },
      },
      ...label,
    );
  return [
    losses.length > 0 &&
      element(
        "div",
        { id: "losses", className: "problem" },
        element("b", {}, "This import takes away"),
        scrollingList("losses", losses, (loss) => [loss]),
      ),
    element("p", { className: "prompt", role: "status" }, found.summary),
    doubts.length > 0 && scrollingList("listed doubts", doubts, doubt),
    unanswered.length > FEW_DOUBTS &&
      row(
        button("All the rest are the same", () => answer(unanswered, true)),
        button("All the rest are new", () => answer(unanswered, false)),
      ),
    found.sheets.length > 1 && sheetPicker(found),
    problems.length > 0 &&
      scrollingList("problem problems", problems, ({ row, message }) => [element("b", {}, `Row ${row}: `), message]),
    warnings.length > 0 && scrollingList("alarm problems", warnings, (warning) => [warning]),
    found.seen_by_players.length > 0 && seenByPlayers(found.seen_by_players),
    found.columns.length > 0 && columns(found),
    characters.length > 0 &&
      scrollingList(
        "listed people",
        [...characters].sort((a, b) => rank(a) - rank(b)),
        character,
      ),
    problems.length > 0 && characters.length > 0 && option("skip_problems", "Leave out the rows with problems"),
    missing.length > 0 &&
      option("remove_missing", "Remove those not in this file", element("small", {}, missing.join(", "))),
    unanswered.length > 0 &&
      element("p", { className: "alarm" }, `Answer ${counted(unanswered.length, "question")} above first.`),
    row(go, button("Cancel", forget)),
  ];
}

/**
 * @param {Api.Doubt[]} doubts
 * @param {boolean} same
 */
function answer(doubts, same) {
  for (const { row } of doubts) how.same[row] = same;
  return preview();
}

/** @param {Api.Doubt} each */
function doubt(each) {
  /**
   * @param {boolean} same
   * @param {string} label
   */
  const choice = (same, label) =>
    tickBox(
      {
        type: "radio",
        id: `same-${each.row}-${same}`,
        name: `same-${each.row}`,
        checked: each.answered && each.same === same,
        onchange: () => answer([each], same),
      },
      label,
    );
  return [
    element(
      "fieldset",
      {},
      element("legend", {}, `Is ${each.name} the same person as ${each.was}?`),
      element("p", { className: "muted small" }, `Row ${each.row}. ${each.why}`),
      choice(true, "Yes: keep their progress and link"),
      choice(false, "No: a newcomer"),
    ),
  ];
}

/** @param {string[]} headings */
const seenByPlayers = (headings) =>
  element(
    "p",
    { id: "seen-by-players" },
    element("b", {}, "Players will see their own: "),
    `${headings.join(", ")}. To hide one, open Columns and make it a secret note.`,
  );

/**
 * In a second import, the few who differ must not be lost among the many who do not.
 * @param {Api.Imported} character
 */
const rank = ({ state, notes }) => (notes.length ? 0 : state === "new" ? 1 : 2);

/**
 * @template T
 * @param {string} className
 * @param {T[]} items
 * @param {(item: T) => Child[]} draw
 */
function scrollingList(className, items, draw) {
  const shown = items.slice(0, MOST_SHOWN).map((item) => element("li", {}, ...draw(item)));
  const more = items.length - shown.length;
  return element(
    "ul",
    { className: `${className} scrolling`, tabIndex: 0 },
    ...shown,
    more > 0 && element("li", { className: "muted" }, `and ${more.toLocaleString("en")} more`),
  );
}

/** @param {Api.Imported} each */
function character(each) {
  const tone = { new: "success", changed: "alarm", unchanged: "muted" }[each.state];
  return [
    nameAndNumber(each),
    element("span", { className: `tag ${tone}` }, each.state),
    element("span", { className: "wide muted small" }, each.stats_in_words),
    ...each.notes.map((note) => element("span", { className: "wide alarm small" }, note)),
  ];
}

/** @param {Api.Import} found */
function sheetPicker({ sheet, sheets }) {
  const options = sheets.map((name) => element("option", { value: name, selected: name === sheet }, name));
  return element(
    "select",
    { id: "sheet", "aria-label": "Which sheet", onchange: ({ target }) => read(target.value) },
    ...options,
  );
}

/** @param {Api.Import} found */
function columns(found) {
  const leftOut = found.columns.filter(({ use }) => use === "ignore");
  columnsOpen ||= !found.characters.length;
  return element(
    "details",
    { open: columnsOpen, ontoggle: ({ target }) => (columnsOpen = target.open) },
    element("summary", {}, `Columns: ${found.columns.length - leftOut.length} taken, ${leftOut.length} left out`),
    element(
      "ul",
      { id: "columns", className: "listed columns scrolling" },
      ...found.columns.map((each) => column(each, found.fields)),
    ),
  );
}

/**
 * @param {Api.Column} column
 * @param {Record<string, string>} fields
 */
function column({ letter, heading, use, examples }, fields) {
  const title = heading || `Column ${letter}`;
  /** @param {Record<string, string>} labels */
  const options = (labels) =>
    Object.entries(labels).map(([value, label]) => element("option", { value, selected: value === use }, label));
  const { roles, takesAnyNumber } = subject;
  const own = use in roles || use in fields ? heading : use;
  const select = element(
    "select",
    {
      id: `column-${letter}`,
      onchange: ({ target }) => {
        how.columns[letter] = target.value;
        how.same = {}; // With other columns, a row may be taken for someone else.
        preview();
      },
    },
    ...options(roles),
    ...options(
      takesAnyNumber && own && !(own.toLowerCase() in { ...roles, ...fields })
        ? { [own]: `${labelOf(own)} (number)` }
        : {},
    ),
    element("optgroup", { label: "Known to the games" }, ...options(fields)),
  );
  return element(
    "li",
    { className: use === "ignore" ? "left-out" : "" },
    element(
      "label",
      { htmlFor: select.id },
      element("b", {}, title),
      element("span", { className: "examples muted small" }, examples.join(" · ") || "empty"),
    ),
    select,
  );
}
