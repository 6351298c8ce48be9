// The Games page: the referee's own YAML games and tables. Each is checked before anything changes.

import { act, call } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, fill, list, submitting } from "../lib/dom.js";
import { attempt, button, row } from "../lib/widgets.js";

const EXAMPLE = `system: dice
rolls:
  attack:
    formula: d20 + @might
    target: 12`;

const name = element("input", { required: true, autocomplete: "off", autocapitalize: "none" });
const text = element("textarea", { required: true, rows: 12, spellcheck: false, wrap: "off", placeholder: EXAMPLE });
const findings = element("div", { className: "stack findings", role: "status" });
const files = element("ul", { className: "listed" });
const checkButton = element("button", { className: "primary" }, "Check");

/**
 * A chosen file is sent as it is until it is edited, so that the station sees its real encoding.
 * @type {File | undefined}
 */
let chosen;
/** Counts edits, so that findings about an earlier text are dropped. */
let edits = 0;
let unsaved = false;

export async function showGames() {
  if (!$("games").hasChildNodes()) {
    const examples = element("ul", { className: "listed" });
    const beside = [card("On this station", files), card("Start from an example", examples)];
    $("games").append(editor(), element("div", { className: "stack" }, ...beside));
    fill(examples, (await call("/api/console/files/examples")).map(exampleRow));
  }
  const listed = await call("/api/console/files");
  const none = element("li", { className: "muted" }, "Only the shipped games.");
  fill(files, listed.length ? listed.map(fileRow) : [none]);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
const card = (title, ...children) => element("div", { className: "card" }, element("h2", {}, title), ...children);

function editor() {
  /**
   * @param {string} label
   * @param {HTMLElement} input
   */
  const labelled = (label, input) => element("label", { className: "wide" }, element("span", {}, label), input);
  const picker = element("input", { type: "file", accept: ".yaml,.yml,.json,.txt" });
  picker.onchange = () =>
    attempt(async () => {
      const [file] = picker.files ?? [];
      if (!file) return;
      const loaded = load(file.name, await file.text(), file);
      picker.value = "";
      await loaded;
    });
  name.oninput = () => forgetFindings(chosen);
  text.oninput = () => {
    unsaved = Boolean(text.value);
    forgetFindings();
  };
  const onsubmit = submitting(check);
  const inputs = [labelled("Choose a file", picker), labelled("Or paste it", text), labelled("Its name", name)];
  const form = element("form", { className: "stack", onsubmit }, element("div", { className: "fields" }, ...inputs));
  form.append(row(checkButton));
  return card("Add a game or a table", form, findings);
}

/** @param {File} [file] */
function forgetFindings(file) {
  chosen = file;
  edits++;
  findings.replaceChildren();
}

/**
 * @param {string} fileName
 * @param {string} content
 * @param {File} [file]
 */
function load(fileName, content, file) {
  [name.value, text.value, unsaved] = [fileName, content, false];
  forgetFindings(file);
  return check();
}

async function check() {
  const [mine, content, sentAs] = [edits, chosen ?? new Blob([text.value]), name.value];
  fill(findings, [element("p", { className: "muted" }, "Checking…")]);
  checkButton.disabled = true;
  const preview = await call(`/api/console/files/check?${new URLSearchParams({ name: sentAs })}`, content).catch(
    (error) => ({ name: sentAs, seen: "", faults: [error.message], remarks: [], gone: [], new: [] }),
  );
  checkButton.disabled = false;
  if (mine !== edits) return;
  async function save() {
    await act(`/api/console/files/save?${new URLSearchParams({ name: sentAs, seen: preview.seen })}`, content);
    unsaved = false;
    const play = element("a", { href: "#play" }, "Play it");
    fill(findings, [element("p", { className: "success" }, `${preview.name} is saved. `, play)]);
    await showGames();
  }
  const replaces = preview.seen && `This replaces ${preview.name}, whose version is kept so that you can put it back.`;
  fill(findings, [
    ...inWords(preview),
    replaces && element("p", { className: "alarm" }, replaces),
    !preview.faults.length && row(button(`${preview.seen ? "Replace" : "Add"} ${preview.name}`, save, "primary")),
  ]);
  findings.scrollIntoView({ block: "nearest" });
}

/** @param {Api.ChangePreview} preview */
const inWords = ({ faults, remarks, gone, new: added }) => [
  faults.length > 0 && element("h3", {}, "Nothing has changed, because of this"),
  list("problem", faults),
  list("muted", remarks),
  added.length > 0 && element("h3", {}, "New"),
  list("", added),
  gone.length > 0 && element("h3", {}, "These will go"),
  list("failure", gone),
];

/** @param {{ name: string, text: string }} example Its first sentence, in a comment, says what it is. */
function exampleRow(example) {
  const about = example.text.slice("# ".length, example.text.search(/[.:]/));
  const open = () => load(example.name, example.text);
  const replace = () =>
    ask("Open", [], async () => void open(), { note: "It takes the place of what you have typed and not saved." });
  const opener = button("Open", () => (unsaved ? replace() : open()));
  return element("li", { role: "group", "aria-label": about }, element("p", { className: "spread" }, about, opener));
}

/** @param {Api.GameFile} file */
function fileRow({ name: fileName, editable, present, has_earlier }) {
  /** @param {boolean} earlier */
  async function open(earlier) {
    const query = new URLSearchParams({ name: fileName, earlier: String(earlier) });
    await load(fileName, (await call(`/api/console/files/text?${query}`)).text);
  }
  const state = !editable ? "Python: change it on disk" : !present && "removed";
  return element(
    "li",
    { role: "group", "aria-label": fileName },
    element("p", { className: "spread" }, element("b", {}, fileName), element("span", { className: "muted" }, state)),
    row(
      editable && present && button("Edit", () => open(false)),
      has_earlier && button(present ? "Put the earlier one back…" : "Put back…", () => open(true), "quiet"),
      editable && present && button("Remove…", () => remove(fileName), "quiet danger"),
    ),
  );
}

/** @param {string} fileName */
async function remove(fileName) {
  const preview = await call(`/api/console/files/removal?${new URLSearchParams({ name: fileName })}`);
  if (preview.faults.length) throw new Error(`${fileName} must stay. ${preview.faults.join(" ")}`);
  ask("Remove", [], () => act("/api/console/files/remove", { name: fileName, seen: preview.seen }).then(showGames), {
    note: `${fileName} is kept, so that you can put it back. Results stay in the log.`,
    below: element("div", { className: "preview" }, ...inWords(preview)),
  });
}
