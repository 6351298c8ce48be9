// Downloads, restoring a backup, and the fairness report.

import { call, Refusal } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { $, element } from "../lib/dom.js";
import { refereeSignedIn } from "../lib/sign-in.js";
import { attempt } from "../lib/widgets.js";
import { labelOf } from "../lib/words.js";

/** @type {Record<string, string>} */
const TONES = { "looks fair": "success", "looks unfair": "failure" };

/**
 * @param {Api.Share} share
 * @param {number} most
 */
function column([label, count, fair], most) {
  const bar = element("div", { className: "bar" });
  const line = element("div", { className: "fair" });
  bar.style.height = `${(100 * count) / most}%`;
  line.style.bottom = `${(100 * fair) / most}%`;
  return element(
    "li",
    { "aria-label": `${label}: ${count} times, where ${fair} is fair` },
    element("span", { className: "muted" }, `${count}`),
    element("div", { className: "column" }, bar, line),
    element("b", {}, label),
  );
}

/** @param {Api.Finding} finding */
function finding({ station, what, verdict, reason, bars }) {
  const most = Math.max(...bars.flatMap(([, count, fair]) => [count, fair]));
  return element(
    "div",
    { className: "card" },
    element("h2", {}, `${station}: ${what}`),
    element("p", { className: `prompt ${TONES[verdict] ?? ""}` }, labelOf(verdict)),
    element("ul", { className: "chart" }, ...bars.map((bar) => column(bar, most))),
    element("p", { className: "muted small" }, `${reason} The dashed line is a fair share.`),
  );
}

async function showFairness() {
  const { sets } = await call("/api/afterwards/fairness");
  const none = element("p", { className: "muted" }, "Once dice are thrown or beads drawn, their fairness shows here.");
  $("sets").replaceChildren(...(sets.length ? sets.map(finding) : [none]));
}

/**
 * @param {File} backup
 * @param {boolean} archive Whether a backup of a later run may end the run in play.
 * @returns {Promise<void>}
 */
async function restore(backup, archive) {
  $("restored").textContent = "Restoring…";
  try {
    $("restored").textContent = (await call(`/api/afterwards/restore?archive=${archive}`, backup)).message;
  } catch (error) {
    $("restored").textContent = "";
    if (archive || !(error instanceof Refusal && error.status === 409)) throw error;
    return ask("Restore it anyway", [], () => restore(backup, true), { note: error.message });
  }
  await showFairness();
}

const chooser = $("restore", HTMLInputElement);
chooser.onchange = async () => {
  const backup = chooser.files?.[0];
  if (backup) await attempt(() => restore(backup, false));
  chooser.value = "";
};

await refereeSignedIn();
attempt(showFairness);
