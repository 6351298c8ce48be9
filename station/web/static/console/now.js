// Beside the party: the open roll, the secret one, and who still owes one.

import { answering, showChances } from "../lib/answer-pad.js";
import { act, call } from "../lib/api.js";
import { timeLeft } from "../lib/character-sheet.js";
import { ask } from "../lib/dialog.js";
import { $, element, find, redraw } from "../lib/dom.js";
import { dismiss, force, REASON, retime, undo } from "../lib/referee.js";
import { rollSoFar } from "../lib/roll-view.js";
import { attempt, button, row, showFaults } from "../lib/widgets.js";

/** A roll that changes this soon after the referee's own act is taken to be its answer. */
const OWN_ACT_MS = 1500;

/** @type {Api.View | undefined} */
let view;
/** @type {{ formula: string, spread: Api.Spread | null } | undefined} */
let secretOdds;
let actedAt = -Infinity;

/** The referee's own roll is scrolled to. Somebody else's never moves the page under their finger. */
export const expectAQuestion = () => (actedAt = performance.now());

/** @param {Api.View} latest */
export function showPublic(latest) {
  view = latest;
  const { faults } = view;
  $("faults").hidden = !faults.length;
  showFaults($("faults"), faults);
}

/** @param {Api.Now} now */
export async function showNow({ table, screen, owed, paused }) {
  const isOwn = performance.now() - actedAt < OWN_ACT_MS;
  const spread = await secretSpread(screen);
  $("screen").hidden = !screen.title;
  showRoll($("table"), table, "At the table", view?.spread ?? null);
  showRoll($("screen"), screen, "Behind the screen", spread);
  showChances($("table"), view && view.question?.id === table.question?.id ? view.chances : []);
  followRoll($("table"), table, isOwn);
  followRoll($("screen"), screen, isOwn);
  redraw(
    $("owed"),
    owed.map(({ left, ...rest }) => [rest, Boolean(left)]),
    () => (owed.length ? owed.map(owedRoll) : [element("li", { className: "muted" }, "Nobody.")]),
  );
  for (const [index, place] of $("owed").querySelectorAll(".left").entries()) {
    place.textContent = timeLeft(owed[index], paused);
  }
}

/**
 * The public view has no odds for a secret formula. They are waited for, or the plot would move the answer pad.
 * @param {Api.RefereesRoll} roll
 */
async function secretSpread({ working }) {
  if (working && working.formula !== secretOdds?.formula) {
    const { formula } = working;
    const spread = await call(`/api/console/spread?${new URLSearchParams({ formula })}`).catch(() => null);
    secretOdds = { formula, spread };
  }
  return secretOdds?.spread ?? null;
}

/**
 * @param {HTMLElement} card
 * @param {Api.RefereesRoll} roll
 * @param {string} where
 * @param {Api.Spread | null} spread
 */
function showRoll(card, roll, where, spread) {
  const { question, record, answered } = roll;
  const isSecret = card === $("screen");
  find(card, "h2").textContent = roll.title ? `${where} · ${roll.title}` : where;
  card.classList.toggle("idle", !roll.title);
  card.classList.toggle("open", Boolean(question));
  const idle = element(
    "p",
    { className: "muted" },
    "Tap a character, then a skill. ",
    element("a", { href: "#play" }, "Or pick any roll"),
  );
  redraw(find(card, ".so-far"), [roll, spread], () => [roll.title ? rollSoFar({ ...roll, spread }) : idle]);
  redraw(find(card, ".asked"), question?.id ?? "", () => [question && answerPad(question, isSecret)]);
  redraw(find(card, ":scope > .row"), [question?.id, answered, record], () => [
    question && answered > 0 && button("Take back", () => act("/api/withdraw", { question: question.id }), "quiet"),
    question && button("Force…", () => force(question.id), "quiet"),
    question && answered === 0 && button("Call it off", () => act("/api/abandon", { question: question.id }), "quiet"),
    question && answered > 0 && button("Call it off…", () => callOff(question.id), "quiet"),
    record && isSecret && button("Reveal", () => act("/api/console/reveal", { record })),
    record && isSecret && button("Put away", () => act("/api/console/put-away", { record })),
    record && button("Undo…", () => undo(record), "quiet"),
    record && button("Force…", () => force(record), "quiet"),
  ]);
  for (const part of card.children) part.toggleAttribute("hidden", !part.hasChildNodes());
}

/**
 * @param {HTMLElement} card
 * @param {Api.RefereesRoll} roll
 * @param {boolean} isOwn
 */
function followRoll(card, { question, record }, isOwn) {
  if (isOwn && $("now").hidden) return; // It was begun on another tab, and is scrolled to once this one opens.
  const stage = question?.id ?? record ?? "";
  if (stage && stage !== card.dataset.stage && isOwn) card.scrollIntoView({ block: "nearest" });
  card.dataset.stage = stage;
}

/**
 * A photograph's reading goes to the station's displays, so a secret roll takes none.
 * @param {Api.Question} question
 * @param {boolean} isSecret
 */
const answerPad = (question, isSecret) =>
  answering(question, (text) => attempt(() => act("/api/answer", { question: question.id, text })), {
    byPhoto: !isSecret,
  });

/** @param {string} question */
function callOff(question) {
  const reason = { ...REASON, required: false };
  ask("Call it off", [reason], (values) => act("/api/abandon", { question, reason: values.reason ?? "" }));
}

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
