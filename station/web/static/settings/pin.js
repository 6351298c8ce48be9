// Changing the referee's PIN. It is not in the configuration, and counts at once.

import { call, messageOf } from "../lib/api.js";
import { $, find, submitting } from "../lib/dom.js";

const form = find($("pin"), "form", HTMLFormElement);
const [pin, again] = form.querySelectorAll("input");
const said = find($("pin"), "[role=status]");

/** @param {boolean} isFixed */
export function showPin(isFixed) {
  form.hidden = isFixed;
  find($("pin"), ".muted").textContent = isFixed
    ? "This station takes its PIN from DICESTATION_PIN, so change it there."
    : "4 to 16 digits. A new one signs out every other phone and computer.";
}

/** Resolves to false if a PIN has been typed, and could not be set. */
export async function savePin() {
  if (!pin.value && !again.value) return true;
  try {
    if (pin.value !== again.value) throw new Error("The two are not the same. Type them again.");
    await call("/api/settings/pin", { pin: pin.value });
    Object.assign(said, { className: "success", textContent: "The PIN is changed." });
    return true;
  } catch (error) {
    Object.assign(said, { className: "failure", textContent: messageOf(error) });
    return false;
  } finally {
    form.reset();
  }
}

form.onsubmit = submitting(savePin);
