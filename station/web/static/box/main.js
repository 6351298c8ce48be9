// The box, for builders: the displays, the keypad, and the display's words for screen readers.

import { call, messageOf, Refusal } from "../lib/api.js";
import { detailOf } from "../lib/audience.js";
import { $, around, element, find, submitting } from "../lib/dom.js";
import { watchFor } from "../lib/feed.js";
import { useKeyboard } from "../lib/keyboard.js";
import { REASON, undo } from "../lib/referee.js";
import { signInToPlay } from "../lib/sign-in.js";
import { inOrder } from "../lib/timing.js";
import { showFaults } from "../lib/widgets.js";

/** @type {Api.View} */
let view;
let frame = 0;

const signIn = signInToPlay("card");
const typedAnswer = find($("answer"), "input", HTMLInputElement);

const callInOrder = inOrder(call);

/**
 * @param {Api.Path} path
 * @param {object} body
 */
const send = (path, body) => callInOrder(path, body).catch(complain);

/** @param {unknown} error */
function complain(error) {
  $("problem").textContent = messageOf(error);
  if (error instanceof Refusal && error.status === 401) askForPin();
}

async function undoResult() {
  const { record } = (await call("/api/console/now")).table;
  if (record) undo(record, { reason: { ...REASON, required: false } });
}

function askForPin() {
  if (!signIn.isConnected) find(document, ".column").prepend(signIn);
  find(signIn, "input").focus();
}

/** @param {string} key */
function press(key) {
  const button = $("keypad").querySelector(`[value="${key}"]`);
  button?.classList.add("down");
  setTimeout(() => button?.classList.remove("down"), 90);
  send("/api/key", { key });
}

/** @param {Api.View} latest */
function show(latest) {
  view = latest;
  frame += 1;
  $("eink", HTMLImageElement).src = `/eink.png?${frame}`;
  $("led", HTMLImageElement).src = `/led.png?${frame}`;
  showWords();
  showControls();
}

function showWords() {
  const { page } = view;
  const result = page.kind === "result" ? view.result : null;
  $("heading").textContent = result?.headline ?? page.title;
  $("heading").className = result?.tone ?? "";
  const chances = page.kind === "question" ? view.chances.filter(({ option }) => !option) : [];
  const lines = [
    ...(view.paused && !page.call ? ["Play is paused."] : []),
    ...(page.kind === "menu" ? [] : view.lines),
    ...(page.call ? [page.call] : []),
    ...page.text,
    ...chances.map(({ text }) => text),
  ];
  $("lines").replaceChildren(...lines.map((line) => element("li", {}, line)));
  const slots = page.slots.map(({ label, value }) => `${label}: ${value || "empty"}.`);
  $("slots").textContent = [...slots, page.hint].join(" ");
  $("problem").textContent = view.notice;
  showFaults($("faults"), view.faults);
}

function showControls() {
  const { page, question } = view;
  $("rows").replaceChildren(...page.rows.map(rowButton));
  const typed = page.kind === "question" && question && question.kind !== "choice";
  $("answer").hidden = !typed;
  if (typed) typedAnswer.placeholder = `Or type it: ${question.example}`;
  const confirm = page.hint.match(/# (.+?)( {3}|$)/)?.[1];
  $("confirm").hidden = !confirm || Boolean(typed);
  $("confirm").textContent = confirm ?? "";
  $("undo").hidden = page.kind !== "result" || !view.outcome;
  $("withdraw").hidden = !question || !view.answered;
  $("abandon").hidden = !question;
}

/** @param {Api.Row} row */
function rowButton(row) {
  return element(
    "button",
    { "aria-pressed": String(Boolean(row.ticked || row.current)), onclick: () => press(row.key) },
    element("kbd", {}, row.key),
    `${row.ticked ? "✓ " : ""}${row.label}`,
    element("span", { className: "muted" }, detailOf(view, row)),
  );
}

$("keypad").addEventListener("click", (event) => {
  const button = around(event, "button");
  if (button instanceof HTMLButtonElement) press(button.value);
});

useKeyboard(press, {
  stopButton: find($("keypad"), '[value="back"]'),
  keeps(event) {
    const elsewhere = around(event, event.key === "Enter" ? "input, button, a, dialog" : "input, select, dialog");
    return elsewhere && !(event.key === "*" && around(event, "#answer")); // No answer holds a *.
  },
});

$("answer").onsubmit = submitting(async () => {
  if (await send("/api/answer", { question: view.question?.id, text: typedAnswer.value })) typedAnswer.value = "";
});
$("confirm").onclick = () => press("ok");
$("undo").onclick = () => undoResult().catch(complain);
$("withdraw").onclick = () => send("/api/withdraw", { question: view.question?.id });
$("abandon").onclick = () => send("/api/abandon", { question: view.question?.id });

watchFor((whole) => whole, show);
call("/api/me").then(({ referee }) => referee || askForPin());
