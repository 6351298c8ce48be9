// The Sheets tab: characters, jobs, item cards and whatever else a game keeps.

import { act, call } from "../lib/api.js";
import { ask, closeDialog, showDialog } from "../lib/dialog.js";
import { $, element, redraw, submitting } from "../lib/dom.js";
import { fields, filterFor } from "../lib/forms.js";
import { REASON } from "../lib/referee.js";
import { attempt, button, row } from "../lib/widgets.js";
import { labelOf } from "../lib/words.js";
import { editsOf, keepEdits, unsavedSheets } from "./drafts.js";
import { linkForPhones } from "./phones.js";

/** The groups of seldom-used fields that have been asked for since the sheet was opened. */
const unfolded = new Set();
const status = element("span", { role: "status" });

/**
 * `place` is a kind, such as "job", or one sheet's id. With neither, a sheet with unsaved edits opens.
 * @param {string} place
 * @param {{ afresh: boolean }} how
 */
export async function showSheets(place, { afresh }) {
  if (afresh) {
    status.textContent = "";
    unfolded.clear();
  }
  if (!place.includes("/")) {
    const kinds = await call("/api/console/sheets");
    const unsaved = unsavedSheets()
      .filter((id) => kinds[id.split("/")[0]]?.some(([each]) => each === id))
      .at(-1);
    return !place && afresh && unsaved
      ? location.replace(sheetAddress(unsaved))
      : showList(place || "character", kinds);
  }
  const sheet = await call(`/api/console/sheet?${new URLSearchParams({ id: place })}`);
  const isBeingEdited =
    unsavedSheets().includes(place) || document.activeElement?.matches("#sheets :is(input, select)");
  if (afresh || !isBeingEdited) redraw($("sheets"), [sheet, afresh && Date.now()], () => editor(sheet));
}

/** @param {string} id */
export const sheetAddress = (id) => `#sheets/${encodeURIComponent(id)}`;

/**
 * @param {string} kind
 * @param {Api.SheetsByKind} kinds
 */
function showList(kind, kinds) {
  const unsaved = unsavedSheets();
  /** @param {Api.SheetLine} line */
  const line = ([id, name, word]) =>
    element(
      "li",
      {},
      element(
        "a",
        { className: "button pick", href: sheetAddress(id) },
        name,
        unsaved.includes(id)
          ? element("span", { className: "alarm" }, "not saved")
          : element("span", { className: "muted" }, word),
      ),
    );
  /** @param {[string, Api.SheetLine[]]} kind */
  const option = ([name, sheets]) =>
    element("option", { value: name, selected: name === kind }, `${labelOf(name)} (${sheets.length})`);
  redraw($("sheets"), [kind, kinds, unsaved], () => {
    const list = element("ul", { className: "options" }, ...(kinds[kind] ?? []).map(line));
    const chooser = element(
      "select",
      { "aria-label": "Kind of sheet", onchange: ({ target }) => (location.hash = `sheets/${target.value}`) },
      ...Object.entries(kinds).map(option),
    );
    return [
      row(
        chooser,
        button("Add…", () => addSheet(kind)),
      ),
      filterFor(list, "Find a sheet"),
      list,
    ];
  });
}

/** @param {string} kind */
export const addSheet = (kind) =>
  ask(`Add ${kind}`, [{ kind: "text", name: "name", label: "Name", required: true }], async ({ name }) => {
    location.hash = sheetAddress((await act("/api/console/sheet/add", { kind, name })).id);
  });

/** @param {Api.Sheet} sheet */
function editor({ id, fields: stored, groups, more, warnings }) {
  const kind = id.split("/")[0];
  /** @type {Api.Values} */
  const values = { ...stored, ...editsOf(id) };
  const discard = button(
    "Discard",
    () => {
      keepEdits(id, {});
      return showSheets(id, { afresh: true });
    },
    "quiet",
  );
  /** @param {string} otherwise */
  function showStatus(otherwise) {
    const unsaved = unsavedSheets().includes(id);
    discard.hidden = !unsaved;
    status.className = unsaved ? "alarm" : "success";
    status.textContent = unsaved ? "Not saved yet." : otherwise;
  }
  showStatus(status.textContent);
  /** @param {Api.Control} control */
  function changed({ name }) {
    keepEdits(id, { ...editsOf(id), [name]: values[name] });
    showStatus("");
  }
  /**
   * Fields that are drawn only once they are asked for, or if one of them has an unsaved edit.
   * @param {string} title
   * @param {Api.Control[]} controls
   * @param {string} label
   * @param {string} className
   */
  function onRequest(title, controls, label, className) {
    const holder = element("details", { className }, element("summary", {}, label));
    function draw() {
      unfolded.add(title);
      if (holder.children.length === 1) holder.append(fields(controls, values, changed));
    }
    holder.open = unfolded.has(title) || controls.some(({ name }) => name in editsOf(id));
    holder.ontoggle = () => (holder.open ? draw() : unfolded.delete(title));
    if (holder.open) draw();
    return holder;
  }
  /** @param {[string, Api.Control[]]} group */
  function group([title, controls]) {
    const rest = more.find(([game]) => game === title)?.[1];
    return element(
      "div",
      { className: "card" },
      element("h2", {}, title || `${labelOf(kind)}: ${stored.name}`),
      fields(controls, values, changed),
      rest && onRequest(title, rest, "More fields", "fold"),
    );
  }
  const otherGames = more
    .filter(([title]) => !groups.some(([game]) => game === title))
    .map(([title, controls]) => onRequest(title, controls, `+ Fields for ${title}`, "card"));
  const warning = element("p", { className: "problem", role: "alert" }, warnings.join(" "));
  async function save() {
    const edits = editsOf(id);
    const reply = await act("/api/console/sheet/edit", { id, fields: edits });
    warning.textContent = reply.warnings.join(" ");
    // Whatever was typed while the request was out is still unsaved.
    if (JSON.stringify(editsOf(id)) === JSON.stringify(edits)) keepEdits(id, {});
    showStatus("Saved.");
  }
  const onsubmit = submitting(() => attempt(save));
  const losses = async () => (await call(`/api/console/sheet/removal?${new URLSearchParams({ id })}`)).losses.join(" ");
  const remove = async () =>
    ask(
      "Remove",
      [REASON],
      async ({ reason }) => {
        await call("/api/console/sheet/remove", { id, reason });
        keepEdits(id, {});
        location.hash = `sheets/${kind}`;
      },
      { note: `${await losses()} This can be undone from the log.` },
    );
  const others = row(
    kind === "character" && button("Player's link…", () => showLink(id, stored.name)),
    kind === "character" && button("Add a skill…", () => addSkill(id)),
    button("Remove…", remove, "danger quiet"),
  );
  const saving = element(
    "div",
    { className: "row saving" },
    warning,
    element("button", { className: "primary" }, "Save"),
    discard,
    status,
  );
  return [
    element("a", { href: `#sheets/${kind}` }, "‹ Every sheet"),
    others,
    element("form", { className: "stack", onsubmit }, ...groups.map(group), ...otherGames, saving),
  ];
}

/** @param {string} id */
function addSkill(id) {
  /** @type {Api.Control[]} */
  const controls = [
    { kind: "text", name: "skill", label: "Skill", required: true },
    { kind: "number", name: "level", label: "Level", low: 0, high: 99, required: true },
  ];
  ask("Add a skill", controls, ({ skill, level }) =>
    act("/api/console/sheet/edit", { id, fields: { [String(skill)]: level } }),
  );
}

/**
 * @param {string} id
 * @param {string} name
 */
export async function showLink(id, name) {
  const link = await call(`/api/console/link?${new URLSearchParams({ id })}`);
  const renew = () => act("/api/console/link/withdraw", { id }).then(() => showLink(id, name));
  showDialog(
    `${name}'s own page`,
    linkForPhones(link, () => showLink(id, name)),
    element("p", { className: "muted" }, "Whoever has this link sees the sheet, agenda and all, and takes its rolls."),
    row(button("Close", closeDialog, "primary"), button("Withdraw it and make another", renew, "quiet")),
  );
}
