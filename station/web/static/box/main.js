// The box, for builders: the displays, the keypad, and the display's words for screen readers.

import { call, messageOf, Refusal } from "../lib/api.js";
import { $, around, element, find } from "../lib/dom.js";
import { CUT_OFF, watch } from "../lib/feed.js";
import { useKeyboard } from "../lib/keyboard.js";
import { REASON, undo } from "../lib/referee.js";

/** @type {Api.View} */
let view;
let drawn = "";
let frame = 0;
let sending = Promise.resolve(true);

const pin = find($("sign-in"), "input", HTMLInputElement);
const typedAnswer = find($("answer"), "input", HTMLInputElement);

/**
 * One at a time, so that quick presses arrive in the order that they were made.
 * @param {Api.Path} path
 * @param {object} body
 */
function send(path, body) {
  sending = sending.then(async () => {
    try {
      await call(path, body);
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  });
  return sending;
}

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
  $("sign-in").hidden = false;
  pin.focus();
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
  $("offline").textContent = "";
  const snapshot = JSON.stringify(view);
  if (snapshot === drawn) return;
  drawn = snapshot;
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
  $("faults").replaceChildren(
    ...view.faults.map(({ part, message }) => element("li", { className: "problem" }, `${part}: ${message}`)),
  );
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
  const option = view.page.kind === "question" ? view.question?.options.find(({ label }) => label === row.label) : null;
  const detail = row.detail || view.chances.find((chance) => chance.option === option?.name)?.text;
  return element(
    "button",
    { "aria-pressed": String(Boolean(row.ticked || row.current)), onclick: () => press(row.key) },
    element("kbd", {}, row.key),
    `${row.ticked ? "✓ " : ""}${row.label}`,
    element("span", { className: "muted" }, detail ?? ""),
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

$("answer").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await send("/api/answer", { question: view.question?.id, text: typedAnswer.value })) typedAnswer.value = "";
});

$("sign-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await send("/api/sign-in", { pin: pin.value })) location.reload();
});

$("confirm").onclick = () => press("ok");
$("undo").onclick = () => undoResult().catch(complain);
$("withdraw").onclick = () => send("/api/withdraw", { question: view.question?.id });
$("abandon").onclick = () => send("/api/abandon", { question: view.question?.id });

watch(show, () => ($("offline").textContent = CUT_OFF));
call("/api/me").then(({ referee }) => referee || askForPin());
