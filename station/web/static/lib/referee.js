// The referee's acts, and the dialog that asks for the details and the reason.

import { call } from "./api.js";
import { $, element, fill } from "./dom.js";
import { fields } from "./forms.js";
import { button, row } from "./widgets.js";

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
 * @param {{ note?: string, values?: Api.Values }} [options]
 */
export function ask(title, controls, work, { note, values = {} } = {}) {
  const refused = element("p", { className: "problem", role: "alert" });
  const confirm = element("button", { className: "primary" }, title);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    await work(values).then(closeDialog, (error) => (refused.textContent = error.message));
    confirm.disabled = false;
  }
  const form = element(
    "form",
    { className: "stack", onsubmit },
    note && element("p", {}, note),
    fields(controls, values),
    refused,
    row(confirm, button("Cancel", closeDialog, "quiet")),
  );
  showDialog(title, form);
}

/** @param {string} record */
export function undo(record) {
  const note = "Its effects are taken off the sheets. It stays in the log, struck out.";
  ask("Undo", [REASON], ({ reason }) => act("/api/undo", { record, reason }), { note });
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
 * `target` is an open question's id, or a record's.
 * @param {string} target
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
  ask("Force", [outcome, REASON], (values) => act("/api/console/force", { target, ...values }));
}
