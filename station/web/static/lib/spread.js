// A plot of how likely each total of a formula is, with the target and the thrown total marked on it.

import { element } from "./dom.js";
import { _ } from "./language.js";

const MOST_BARS = 48;
/** Totals at either end that are this much rarer than the likeliest one are left off. */
const TOO_RARE = 1 / 2000;

/** @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.005) return _("under 1%");
  return chance >= 0.995 && chance < 1 - 1e-9 ? _("over 99%") : `${Math.round(100 * chance)}%`;
}

/**
 * Neighbouring totals share a bar when there are too many for one each.
 * @param {number[][]} chances
 * @param {number | null} total
 */
function barsOf(chances, total) {
  const likeliest = Math.max(...chances.map(([, chance]) => chance));
  const shown = chances.filter(([, chance]) => chance >= likeliest * TOO_RARE).map(([each]) => each);
  if (total !== null) shown.push(total);
  const [lowest, highest] = [Math.min(...shown), Math.max(...shown)];
  const width = Math.ceil((highest - lowest + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.ceil((highest - lowest + 1) / width) }, (_, at) => ({
    from: lowest + at * width,
    to: Math.min(highest, lowest + (at + 1) * width - 1),
    chance: 0,
  }));
  for (const [each, chance] of chances) {
    const bar = bars[Math.floor((each - lowest) / width)];
    if (bar) bar.chance += chance;
  }
  return bars;
}

/**
 * @param {Api.Spread} spread
 * @param {Pick<Api.Working, "total" | "target">} marks
 */
export function spreadPlot({ formula, chances }, { total, target }) {
  const bars = barsOf(chances, total);
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  const columns = bars.map(({ from, to, chance }, at) => {
    const isThrown = total !== null && from <= total && total <= to;
    const isTarget = target !== null && from <= target && target <= to;
    const column = element(
      "span",
      {},
      isThrown && element("b", {}, total),
      (at === 0 || at === bars.length - 1) && element("small", {}, at ? to : from),
    );
    column.classList.toggle("marked", isThrown);
    column.classList.toggle("target", isTarget);
    column.classList.toggle("short", target !== null && to < target);
    column.style.setProperty("--height", `${(100 * chance) / tallest}%`);
    return column;
  });
  /** @param {number} least */
  const orMore = (least) =>
    _("{total} or more: {chance}", {
      total: least,
      chance: percent(chances.reduce((sum, [each, chance]) => sum + (each >= least ? chance : 0), 0)),
    });
  const average = chances.reduce((sum, [each, chance]) => sum + each * chance, 0);
  const notes = [
    target !== null && `${_("Target")} ${orMore(target)}`,
    total !== null && total !== target && orMore(total),
    total === null && _("Average {total}", { total: Number(average.toFixed(1)) }),
  ];
  const label = _("How likely each total of {formula} is, from {low} to {high}", {
    formula,
    low: bars[0].from,
    high: bars[bars.length - 1].to,
  });
  return element(
    "figure",
    { className: "totals" },
    element("div", { role: "img", "aria-label": label }, ...columns),
    element("figcaption", {}, ...notes.map((note) => note && element("p", {}, note))),
  );
}
