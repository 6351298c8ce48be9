// The referee's acts, and the dialog that asks for the details and the reason.

import { call, messageOf } from "./api.js";
import { $, element, fill, find } from "./dom.js";
import { fields } from "./forms.js";
import { _ } from "./language.js";
import { previewInWords } from "./preview.js";
import { sleep } from "./timing.js";
import { row } from "./widgets.js";

const TYPING_MS = 250;

/** @type {Api.Control} */
export const REASON = { kind: "text", name: "reason", label: "Reason, for the log", required: true };

/**
 * POST, and then tell the page to look again, with an `acted` event.
 * @template {Api.Path} P
 * @param {P} path
 * @param {object} body
 */
export async function act(path, body) {
  const answer = await call(path, body);
  dispatchEvent(new Event("acted"));
  return answer;
}

const dialog = () => $("dialog", HTMLDialogElement);

/**
 * Show `title` and `children` over the page, until it is closed.
 * @param {string} title
 * @param {...Child} children
 */
export function showDialog(title, ...children) {
  fill(dialog(), [element("h2", { id: "dialog-title" }, title), ...children]);
  if (!dialog().open) dialog().showModal();
}

export const closeDialog = () => dialog().close();

/**
 * Ask for `controls`, and call `work` with the values. A refusal keeps what was typed.
 * @param {string} title
 * @param {Api.Control[]} controls
 * @param {(values: Api.Values) => Promise<unknown>} work
 * @param {{ note?: string, values?: Api.Values, below?: Node, changed?: (control: Api.Control) => void }} [options]
 */
export function ask(title, controls, work, { note, values = {}, below, changed } = {}) {
  const refused = element("p", { className: "problem", role: "alert" });
  const confirm = element("button", { className: "primary" }, title);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    refused.textContent = "";
    await work(values).then(closeDialog, (error) => (refused.textContent = error.message));
    confirm.disabled = false;
  }
  const form = element(
    "form",
    { className: "stack", onsubmit },
    note ? element("p", {}, note) : null,
    fields(controls, values, changed),
    below,
    refused,
    row(confirm, element("button", { type: "button", className: "quiet", onclick: closeDialog }, _("Cancel"))),
  );
  showDialog(title, form);
}

/** @param {{ id: string, label: string }} owed */
export function dismiss(owed) {
  const note = `${owed.label} will not be rolled. This can be undone from the log.`;
  ask("Dismiss", [], () => act("/api/console/owed", { owed: owed.id, dismiss: true }), { note });
}

/** @param {{ id: string, label: string, seconds: number }} owed */
export function retime(owed) {
  /** @type {Api.Control} */
  const minutes = { kind: "number", name: "minutes", label: "Minutes in all", low: 1, high: 1440, required: true };
  ask(
    "Retime",
    [minutes],
    (values) => act("/api/console/owed", { owed: owed.id, seconds: Number(values.minutes) * 60 }),
    {
      note: `${owed.label}. The time already served still counts.`,
      values: { minutes: Math.ceil(owed.seconds / 60) },
    },
  );
}

/**
 * @param {string} record
 * @param {{ title?: string, note?: string, reason?: Api.Control }} [wording]
 */
export function undo(
  record,
  { title = "Undo", note = "It stays in the log, where it can be put back.", reason = REASON } = {},
) {
  overrule(title, "/api/undo", { record }, [reason], { note });
}

/**
 * @param {string} target An open question's id, or a record's.
 */
export async function force(target) {
  const headlines = await call(`/api/console/forcible?${new URLSearchParams({ target })}`);
  /** @type {Api.Control} */
  const outcome = {
    kind: "one",
    name: "headline",
    label: "Outcome",
    required: true,
    options: headlines.map((each) => [each, each]),
  };
  overrule("Force", "/api/console/force", { target }, [outcome, REASON]);
}

/**
 * @param {string} record
 * @param {number} index Which of its answers.
 * @param {{ text: string, prompt?: string }} answer
 * @param {() => void} onAsks Called if the corrected roll waits for another answer.
 */
export function correct(record, index, { text, prompt }, onAsks) {
  /** @type {Api.Control} */
  const control = { kind: "text", name: "text", label: "What it really was", required: true };
  overrule("Correct", "/api/correct", { record, answer: index }, [control, REASON], {
    note: text.startsWith("counts ") ? `${prompt}. Change the counts, in the order asked, or type each face.` : prompt,
    values: { text },
    onAsks,
  });
}

/**
 * A dialog that shows what the act would do, and only then lets it be confirmed.
 * @param {string} title
 * @param {"/api/undo" | "/api/correct" | "/api/console/force"} path
 * @param {Api.Values} about The part of the body that the referee does not type.
 * @param {Api.Control[]} controls
 * @param {{ note?: string, values?: Api.Values, onAsks?: () => void }} [options]
 */
function overrule(title, path, about, controls, { note, values = {}, onAsks } = {}) {
  const holder = element("div", { className: "preview", role: "status" });
  const deciding = controls.filter(({ name }) => name !== REASON.name);
  // The reason changes nothing, and may not be typed yet.
  const lookAhead = () => call("/api/console/preview", { ...about, ...values, reason: title });
  let shown = "";
  let edits = 0;

  /** @param {Api.Preview} preview */
  function show(preview) {
    shown = JSON.stringify(preview);
    fill(holder, previewInWords(preview));
  }

  /** @param {number} delay */
  async function refresh(delay) {
    const mine = ++edits;
    confirm.disabled = true;
    await sleep(delay);
    if (mine !== edits) return;
    const preview = deciding.every(({ name }) => values[name]) ? await lookAhead().catch(messageOf) : "";
    if (mine !== edits) return;
    confirm.disabled = false;
    if (typeof preview !== "string") return show(preview);
    shown = "";
    fill(holder, [preview && element("p", { className: "alarm" }, preview)]);
  }

  async function carryOut() {
    // Play goes on while the dialog is open, and only what the referee has seen may happen.
    const [seen, preview] = [shown, await lookAhead()];
    show(preview);
    if (shown !== seen) throw new Error("Play has moved on. Check what will change, and confirm again.");
    await act(path, { ...about, ...values, reason: values.reason ?? "" });
    if (preview.asks) onAsks?.();
  }

  ask(title, controls, carryOut, {
    note,
    values,
    below: holder,
    changed: (control) => deciding.includes(control) && refresh(TYPING_MS),
  });
  const confirm = find(dialog(), "button.primary", HTMLButtonElement);
  refresh(0);
}
