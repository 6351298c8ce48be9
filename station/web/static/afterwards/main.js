// Downloads, restoring a backup, and the fairness report.

import { $, call, element, refereeSignedIn } from "../lib/api.js";
import { attempt } from "../lib/widgets.js";

const TONES = { "looks fair": "success", "looks unfair": "failure" };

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

function finding({ station, what, verdict, reason, bars }) {
  const most = Math.max(...bars.flatMap(([, count, fair]) => [count, fair]));
  return element(
    "div",
    { className: "card" },
    element("h2", {}, `${station}: ${what}`),
    element("p", { className: `prompt ${TONES[verdict] ?? ""}` }, verdict[0].toUpperCase() + verdict.slice(1)),
    element("ul", { className: "chart" }, ...bars.map((bar) => column(bar, most))),
    element("p", { className: "muted small" }, `${reason} The dashed line is a fair share.`),
  );
}

async function showFairness() {
  const { sets } = await call("/api/afterwards/fairness");
  const none = element("p", { className: "muted" }, "Once dice are thrown or beads drawn, their fairness shows here.");
  $("sets").replaceChildren(...(sets.length ? sets.map(finding) : [none]));
}

$("restore").onchange = async ({ target }) => {
  if (!target.files.length) return;
  $("restored").textContent = "Restoring…";
  const done = await attempt(async () => {
    $("restored").textContent = (await call("/api/afterwards/restore", target.files[0])).message;
    await showFairness();
  });
  if (!done) $("restored").textContent = "";
  target.value = "";
};

await refereeSignedIn();
attempt(showFairness);
