// The referee's acts, and the dialogue that asks for the details and the reason.

import { $, call, element } from "./api.js";
import { fields } from "./forms.js";
import { button, row } from "./widgets.js";

export const REASON = { kind: "text", name: "reason", label: "Reason, for the log", required: true };

export async function act(path, body) {
  const answer = await call(path, body);
  dispatchEvent(new Event("acted"));
  return answer;
}

/** Show `title` and `children` over the page, until it is closed. */
export function showDialog(title, ...children) {
  $("dialog").replaceChildren(element("h2", { id: "dialog-title" }, title), ...children);
  if (!$("dialog").open) $("dialog").showModal();
}

export const closeDialog = () => $("dialog").close();

/** Ask for `controls`, and call `work` with the values. A refusal keeps what was typed. */
export function ask(title, controls, work, { note, values = {} } = {}) {
  const refused = element("p", { className: "problem", role: "alert" });
  const confirm = element("button", { className: "primary" }, title);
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

export function undo(record) {
  const note = "Its effects are taken off the sheets. It stays in the log, struck out.";
  ask("Undo", [REASON], ({ reason }) => act("/api/undo", { record, reason }), { note });
}

export function retime(owed) {
  const minutes = { kind: "number", name: "minutes", label: "Minutes in all", low: 1, high: 1440, required: true };
  ask("Retime", [minutes], (values) => act("/api/console/owed", { owed: owed.id, seconds: values.minutes * 60 }), {
    note: `${owed.label}. The time already served still counts.`,
    values: { minutes: Math.ceil(owed.seconds / 60) },
  });
}

/** `target` is an open question's id, or a record's. */
export async function force(target) {
  const headlines = await call(`/api/console/forcible?${new URLSearchParams({ target })}`);
  const options = headlines.map((headline) => [headline, headline]);
  const outcome = { kind: "one", name: "headline", label: "Outcome", required: true, options };
  ask("Force", [outcome, REASON], (values) => act("/api/console/force", { target, ...values }));
}
