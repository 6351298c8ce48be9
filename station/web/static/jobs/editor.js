// The form for one job, gauge or card. It saves only what was changed, so play meanwhile is kept.

import { act, call, messageOf } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, fill, find, submitting } from "../lib/dom.js";
import { fields } from "../lib/forms.js";
import { button } from "../lib/widgets.js";

/** @type {Api.Control} */
const NAME = { kind: "text", name: "name", label: "Name", required: true };

/** Each part's title, and the names of its fields. A field that is in none goes in the last. */
const PARTS = /** @type {const} */ ([
  ["", /^(name|description|skill|station|minutes|seats|modifier|uses|full|start)$/],
  ["When it can be done", /^(needs|starts_closed|once|back_after)$/],
  ["On success", /^success_/],
  ["On failure", /^failure_/],
  ["More", /./],
]);

const editor = $("editor", HTMLDialogElement);

/**
 * @param {Api.Story} story
 * @param {string} kind
 * @param {string} [id] Left out, a new one is added.
 */
export function edit(story, kind, id) {
  const stored = story.sheets.find((sheet) => sheet.id === id)?.fields ?? {};
  /** @type {Api.Values} */
  const values = { ...stored };
  const edits = () => Object.entries(values).filter(([name, value]) => `${value ?? ""}` !== `${stored[name] ?? ""}`);

  let left = [NAME, ...story.controls[kind]];
  const parts = PARTS.map(([title, names]) => {
    const controls = left.filter(({ name }) => names.test(name));
    left = left.filter((control) => !controls.includes(control));
    const inputs = element("div", { className: "fields" }, ...controls.map((it) => input(it, values, story, id)));
    if (!title || !controls.length) return controls.length > 0 && inputs;
    const open = title !== "More" && controls.some(({ name }) => String(values[name] || ""));
    return element("details", { open }, element("summary", {}, title), inputs);
  });

  const refused = element("p", { className: "problem", role: "alert" });
  const saveButton = element("button", { className: "primary" }, "Save");
  const onsubmit = submitting(async () => {
    saveButton.disabled = true;
    try {
      id ??= (await act("/api/console/sheet/add", { kind, name: values.name })).id;
      await act("/api/console/sheet/edit", { id, fields: Object.fromEntries(edits()) });
      editor.close();
    } catch (error) {
      refused.textContent = messageOf(error);
    }
    saveButton.disabled = false;
  });
  const saving = element(
    "div",
    { className: "row saving" },
    refused,
    saveButton,
    button("Cancel", () => editor.close(), "quiet"),
    id ? button("Remove…", () => remove(String(id)), "danger quiet") : null,
  );
  editor.oncancel = (event) => {
    if (!edits().length) return;
    event.preventDefault();
    refused.textContent = "Not saved yet. Save it, or press Cancel.";
  };
  fill(editor, [
    element("h2", { id: "editor-title" }, id ? String(stored.name) : `A new ${kind}`),
    element("form", { className: "stack", onsubmit }, ...parts, saving),
  ]);
  editor.showModal();
}

/** @param {string} id */
async function remove(id) {
  const { losses } = await call(`/api/console/sheet/removal?${new URLSearchParams({ id })}`);
  const note = `${losses.join(" ")} This can be undone from the console's log.`;
  ask("Remove", [], () => act("/api/console/sheet/remove", { id }).then(() => editor.close()), { note });
}

/**
 * @param {Api.Control} described
 * @param {Api.Values} values
 * @param {Api.Story} story
 * @param {string} [id] That of the sheet being edited.
 */
function input(described, values, story, id) {
  const { name, unset } = described;
  const label = described.label.replace(/^On \w+, (.)/, (_, first) => first.toUpperCase());
  const control = { ...described, label };
  if (control.kind === "many") return picker(control, values, id);
  if (name.endsWith("_gauges")) return story.gauges.length > 0 && gaugeMoves(control, values, story.gauges);
  const made = find(fields([control], values), "label");
  const box = made.querySelector("input");
  if (box && unset && unset !== "none") box.placeholder = unset;
  const known = name.endsWith("_fires") ? story.outputs : { skill: story.skills, station: story.stations }[name];
  if (box && known) {
    box.setAttribute("list", `known-${name}`);
    made.append(element("datalist", { id: `known-${name}` }, ...known.map((value) => element("option", { value }))));
    made.className = "";
  }
  return made;
}

/**
 * Those picked so far, each of which can be taken out, and a list to add another from.
 * @param {Api.Control} control
 * @param {Api.Values} values
 * @param {string} [self]
 */
function picker({ name, label, options }, values, self) {
  const holder = element("div", { className: "row picked" });
  const names = new Map(options?.filter(([id]) => id !== self));
  /** @param {string[]} picked */
  function draw(picked) {
    values[name] = picked;
    const others = [...names].filter(([id]) => !picked.includes(id));
    const adder = element(
      "select",
      { "aria-label": `${label}: add a job`, onchange: ({ target }) => pick([...picked, target.value]) },
      ...[["", "Add a job…"], ...others].map(([value, text]) => element("option", { value }, text)),
    );
    const chips = picked.map((id) => button(`${names.get(id)} ×`, () => pick(picked.filter((each) => each !== id))));
    fill(holder, [...chips, adder]);
  }
  /** @param {string[]} picked */
  function pick(picked) {
    draw(picked);
    holder.querySelector("select")?.focus();
  }
  const before = values[name];
  draw(Array.isArray(before) ? before.filter((id) => names.has(id)) : []);
  return element("fieldset", { className: "wide" }, element("legend", {}, label), holder);
}

/**
 * A number for each gauge, which together make text such as "Air +2, Hull -1".
 * @param {Api.Control} control
 * @param {Api.Values} values
 * @param {Api.Gauge[]} gauges
 */
function gaugeMoves({ name, label }, values, gauges) {
  const written = String(values[name] ?? "").matchAll(/([^,]+) ([-+]\d+)(?:, |$)/g);
  /** @type {Api.Values} */
  const amounts = Object.fromEntries([...written].map(([, gauge, amount]) => [gauge, Number(amount)]));
  /** @type {Api.Control[]} */
  const controls = gauges.map((gauge) => ({
    kind: "number",
    name: gauge.name.replace(/[,;]/g, ""),
    label: gauge.name,
  }));
  const inputs = fields(controls, amounts, () => {
    const moved = controls.map((gauge) => gauge.name).filter((gauge) => amounts[gauge]);
    values[name] = moved
      .map((gauge) => `${gauge} ${Number(amounts[gauge]) > 0 ? "+" : ""}${amounts[gauge]}`)
      .join(", ");
  });
  inputs.classList.add("moves");
  return element("fieldset", { className: "wide" }, element("legend", {}, `${label} by, such as 2 or -1`), inputs);
}
