// The one dialog of a page, which asks for an act's details or only for a yes.

import { element, fill, submitting } from "./dom.js";
import { fields } from "./forms.js";
import { _ } from "./language.js";
import { row } from "./widgets.js";

export const dialog = element("dialog", { id: "dialog", className: "card", "aria-labelledby": "dialog-title" });
document.body.append(dialog);

/**
 * Show `title` and `children` over the page, until it is closed.
 * @param {string} title
 * @param {...Child} children
 */
export function showDialog(title, ...children) {
  fill(dialog, [element("h2", { id: "dialog-title" }, title), ...children]);
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => dialog.close();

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
  const onsubmit = submitting(async () => {
    confirm.disabled = true;
    refused.textContent = "";
    await work(values).then(closeDialog, (error) => (refused.textContent = error.message));
    confirm.disabled = false;
  });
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
