// The referee's acts that several pages offer. Each asks for its details and its reason first.

import { act, call, messageOf } from "./api.js";
import { ask, dialog } from "./dialog.js";
import { element, fill, find } from "./dom.js";
import { previewInWords } from "./preview.js";
import { sleep } from "./timing.js";

const TYPING_MS = 250;

/** @type {Api.Control} */
export const REASON = { kind: "text", name: "reason", label: "Reason, for the log", required: true };

/** @param {{ id: string, label: string }} owed */
export function dismiss(owed, consequence = "It will not be rolled.") {
  const note = `${owed.label}. ${consequence} This can be undone from the log.`;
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
 * @param {Api.Answer} answer
 * @param {() => void} onAsks Called if the corrected roll waits for another answer.
 */
export function correct(record, index, answer, onAsks) {
  const about = { record, answer: index };
  const { text, prompt: note, tallies } = answer;
  if (!tallies.length) {
    /** @type {Api.Control} */
    const control = { kind: "text", name: "text", label: "What it really was", required: true };
    return overrule("Correct", "/api/correct", about, [control, REASON], { note, values: { text }, onAsks });
  }
  /** @type {Api.Control[]} */
  const controls = tallies.map(({ label, most, yes_or_no }, at) =>
    yes_or_no
      ? { kind: "flag", name: `${at}`, label }
      : { kind: "number", name: `${at}`, label, low: 0, high: most, required: true },
  );
  const values = Object.fromEntries(countsOf(answer).entries());
  /** @param {Api.Values} typed */
  const bodyOf = (typed) => ({ text: ["counts", ...tallies.map((_tally, at) => Number(typed[at]))].join(" ") });
  overrule("Correct", "/api/correct", about, [...controls, REASON], { note, values, bodyOf, onAsks });
}

/** @param {Api.Answer} answer */
const countsOf = ({ text }) => text.split(" ").slice(1).map(Number);

/** @param {Api.Answer} answer */
export function answerInWords(answer) {
  const counts = countsOf(answer);
  const said = answer.tallies.map(
    ({ label, yes_or_no }, at) => `${label}: ${yes_or_no ? ["no", "yes"][counts[at]] : counts[at]}`,
  );
  return said.join(", ") || answer.text;
}

/**
 * A dialog that shows what the act would do, and only then lets it be confirmed.
 * @param {string} title
 * @param {"/api/undo" | "/api/correct" | "/api/console/force"} path
 * @param {Api.Values} about The part of the body that the referee does not type.
 * @param {Api.Control[]} controls
 * @param {{ note?: string, values?: Api.Values, bodyOf?: (typed: Api.Values) => Api.Values, onAsks?: () => void }} [options]
 */
function overrule(title, path, about, controls, { note, values = {}, bodyOf = (typed) => typed, onAsks } = {}) {
  const holder = element("div", { className: "preview", role: "status" });
  const deciding = controls.filter(({ name }) => name !== REASON.name);
  // The reason changes nothing, and may not be typed yet.
  const lookAhead = () => call("/api/console/preview", { ...about, ...bodyOf(values), reason: title });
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
    const preview = deciding.every(({ name }) => (values[name] ?? null) !== null)
      ? await lookAhead().catch(messageOf)
      : "";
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
    await act(path, { ...about, ...bodyOf(values), reason: values.reason ?? "" });
    if (preview.asks) onAsks?.();
  }

  ask(title, controls, carryOut, {
    note,
    values,
    below: holder,
    changed: (control) => deciding.includes(control) && refresh(TYPING_MS),
  });
  const confirm = find(dialog, "button.primary", HTMLButtonElement);
  refresh(0);
}
