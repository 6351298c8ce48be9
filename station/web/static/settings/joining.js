// Both ends of joining an event: giving out a code, and entering one.

import { call } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element, fill, list } from "../lib/dom.js";
import { attempt, button, row } from "../lib/widgets.js";
import { changesInWords } from "./words.js";

/**
 * @param {Api.Settings} settings
 * @param {Api.Invitation} invitation
 */
function show(settings, { code, problem }) {
  /** @param {boolean} open */
  const invite = async (open) => show(settings, await call("/api/settings/invitation", { open }));
  const openUp = () => call("/api/network", { open: true }).then(() => invite(true));
  $("invite").onclick = () => attempt(() => invite(true));
  $("invite").hidden = Boolean(code);
  $("invitation").hidden = !code;
  fill($("invitation"), [
    element("p", { className: "join-code" }, code),
    element("p", {}, "On each other box, open Settings and enter this code. It is good for half an hour."),
    element("p", { className: "muted" }, "It hands over the saved passwords too, so keep it from players."),
    !settings.values.mqtt &&
      element("p", { className: "alarm" }, "No event is saved here, so the boxes will not share results."),
    problem && element("p", { className: "alarm" }, "Other computers cannot reach this station yet."),
    row(
      problem && button("Open it to the network", openUp, "primary"),
      button("End this code", () => invite(false), "quiet"),
    ),
  ]);
}

/** @param {Api.Settings} settings */
export const showInvitation = async (settings) => show(settings, await call("/api/settings/invitation"));

/**
 * Ask for a code, say what it would change, and only then join.
 * @param {Api.Settings} settings
 * @param {(saved: Api.Saved) => void} onJoined
 */
export function askForCode({ seen, values }, onJoined) {
  /** @type {Api.Control[]} */
  const controls = [
    { kind: "text", name: "code", label: "The code", required: true },
    { kind: "text", name: "name", label: "This box's own name", required: true },
  ];
  /** @param {Api.Values} typed */
  async function preview(typed) {
    const body = { ...typed, seen };
    const plan = await call("/api/settings/join/preview", body);
    const lines = [
      ...changesInWords(plan.changes),
      ...plan.files_taken.map((name) => `${name} is taken`),
      ...plan.files_removed.map((name) => `${name} is put away`),
      ...plan.python_missing.map((name) => `${name} is Python, so copy it to this box's games folder yourself`),
    ];
    const below = element("div", { className: "preview" }, list("", lines) ?? "This box has them already.");
    const note = `This box takes the games and settings of ${plan.station}. What it has now is kept, to go back to.`;
    // After this dialog has closed.
    setTimeout(() => ask("Join", [], () => call("/api/settings/join", body).then(onJoined), { note, below }));
  }
  ask("Look up the code", controls, preview, {
    note: "On the box that is set up, open Settings and press Give out a code.",
    values: { name: String(values.name ?? "") },
  });
}
