// The Now tab: the open roll, the secret one, and who still owes one.

import { answering, showChances } from "../lib/answer-pad.js";
import { $, element, find } from "../lib/dom.js";
import { act, ask, dismiss, force, REASON, retime, undo } from "../lib/referee.js";
import { clockFace, rollSoFar } from "../lib/roll.js";
import { attempt, button, redraw, row } from "../lib/widgets.js";

/** @type {Api.View | undefined} */
let view;

/** @param {Api.View} latest */
export function showPublic(latest) {
  view = latest;
  const { faults } = view;
  $("faults").hidden = !faults.length;
  redraw($("faults"), faults, () =>
    faults.map(({ part, message }) => element("li", { className: "problem" }, `${part}: ${message}`)),
  );
}

/** @param {Api.Now} now */
export function showNow({ table, screen, owed }) {
  showRoll($("table"), table, "At the table");
  showRoll($("screen"), screen, "Behind the screen");
  $("screen").hidden = !screen.title;
  showChances($("table"), view && view.question?.id === table.question?.id ? view.chances : []);
  redraw(
    $("owed"),
    owed.map(({ left, ...rest }) => [rest, Boolean(left)]),
    () => (owed.length ? owed.map(owedRoll) : [element("li", { className: "muted" }, "Nobody.")]),
  );
  for (const [index, place] of $("owed").querySelectorAll(".left").entries()) place.textContent = timeLeft(owed[index]);
}

/**
 * @param {HTMLElement} card
 * @param {Api.RefereesRoll} roll
 * @param {string} where
 */
function showRoll(card, roll, where) {
  const { question, record, answered } = roll;
  const isSecret = card === $("screen");
  find(card, "h2").textContent = roll.title ? `${where}: ${roll.title}` : where;
  const idle = element(
    "p",
    { className: "muted" },
    "Nothing is being rolled. ",
    element("a", { href: "#play" }, "Call for a roll"),
  );
  redraw(find(card, ".so-far"), roll, () => [roll.title ? rollSoFar(roll) : idle]);
  /** @param {string} text */
  const answer = (text) => attempt(() => act("/api/answer", { question: question?.id, text }));
  redraw(find(card, ".asked"), question?.id ?? "", () => [question && answering(question, answer)]);
  redraw(find(card, ":scope > .row"), [question?.id, answered, record], () => [
    question && answered > 0 && button("Take back", () => act("/api/withdraw", { question: question.id }), "quiet"),
    question && button("Force…", () => force(question.id), "quiet"),
    question && button("Call it off…", () => callOff(question.id), "quiet"),
    record && isSecret && button("Reveal", () => act("/api/console/reveal", { record })),
    record && isSecret && button("Put away", () => act("/api/console/put-away", { record })),
    record && button("Undo…", () => undo(record), "quiet"),
    record && button("Force…", () => force(record), "quiet"),
  ]);
  for (const part of card.children) part.toggleAttribute("hidden", !part.hasChildNodes());
}

/** @param {string} question */
function callOff(question) {
  const reason = { ...REASON, required: false };
  ask("Call it off", [reason], (values) => act("/api/abandon", { question, reason: values.reason ?? "" }));
}

/** @param {Api.Owed} owed */
const timeLeft = ({ seconds, left, paused }) =>
  seconds ? `${paused ? "paused at " : ""}${left ? clockFace(left) : "ready"}` : "";

/** @param {Api.Owed} owed */
function owedRoll(owed) {
  /** @param {object} changes */
  const change = (changes) => act("/api/console/owed", { owed: owed.id, ...changes });
  const label = element("span", { className: owed.hidden ? "secret" : "" }, owed.label, owed.hidden && " (secret)");
  return element(
    "li",
    { role: "group", "aria-label": owed.label },
    element("p", { className: "spread" }, label, element("b", { className: "left" })),
    row(
      button(owed.left ? "Roll early" : "Roll now", () => act("/api/take", { owed: owed.id })),
      owed.left > 0 && button(owed.paused ? "Resume" : "Pause", () => change({ paused: !owed.paused }), "quiet"),
      owed.seconds > 0 && button("Retime…", () => retime(owed), "quiet"),
      button("Dismiss…", () => dismiss(owed), "quiet"),
    ),
  );
}
