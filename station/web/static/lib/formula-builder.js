// Rolling any dice: tap dice to build a formula or type one, with favourites and recent formulas one tap away.

import { act, call } from "./api.js";
import { element, fill, redraw, submitting } from "./dom.js";
import { _ } from "./language.js";
import { die } from "./pieces.js";
import { attempt, button, row } from "./widgets.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF"];
const TYPING_MS = 400;
/** The station puts this in front of the mistake in a formula. */
const POINTER = "▸";

/**
 * The formula with one more of `die`: "2d6+3" and d6 give "3d6+3". New dice go before a closing bonus.
 * @param {string} formula
 * @param {string} die
 */
function withDie(formula, die) {
  const same = new RegExp(`(^|\\+)(\\s*)(\\d*)${die}(?=\\s*(?:$|[+-]))`, "i");
  if (same.test(formula))
    return formula.replace(same, (_all, sign, gap, count) => `${sign}${gap}${+(count || 1) + 1}${die}`);
  const [dice, bonus] = splitBonus(formula);
  return `${dice}${dice && !/[-+*/(]$/.test(dice) ? "+" : ""}${die}${signed(bonus)}`;
}

/**
 * @param {string} formula
 * @param {number} more
 */
function withBonus(formula, more) {
  const [dice, bonus] = splitBonus(formula);
  return `${dice.replace(/\s*[+-]$/, "")}${signed(bonus + more)}`;
}

/**
 * @param {string} formula
 * @returns {[dice: string, bonus: number]}
 */
function splitBonus(formula) {
  const [, dice, sign, digits] = formula.trim().match(/^(.*?)(?:\s*(^|[+-])\s*(\d+))?$/) ?? ["", formula];
  return [dice, digits ? Number(sign + digits) : 0];
}

/** @param {number} bonus */
const signed = (bonus) => (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "");

/**
 * Put `favourites` and `builder` on the page, and call `refresh` at the start and after each result.
 * @param {object} [options]
 * @param {string} [options.who] A character's id. A player's own page leaves it out.
 * @param {boolean} [options.tablesOnly] Whether to leave out the characters' own favourites.
 * @param {() => boolean} [options.inSecret] Whether the referee wants this roll behind the screen.
 * @param {() => unknown} [options.onBegun]
 */
export function formulaBuilder({ who, tablesOnly, inSecret, onBegun } = {}) {
  const formula = element("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    placeholder: "2d6+3",
    "aria-label": _("Formula"),
    oninput: () => checkSoon(),
  });
  const target = element("input", { type: "number", placeholder: _("Target"), "aria-label": _("Target, if any") });
  const mistake = element("p", { className: "problem", role: "status" });
  const favourites = element("div", { className: "stack favourites" });
  const typed = () => ({ formula: formula.value, target: target.value ? Number(target.value) : null });
  let checking = 0;

  /** @param {object} what */
  async function roll(what) {
    await act("/api/favourites/roll", { ...what, who, hidden: inSecret?.() ?? false });
    await onBegun?.();
  }

  /** Resolves to whether the formula is sound. */
  async function check() {
    clearTimeout(checking);
    const text = formula.value;
    const found = text.trim() ? (await call(`/api/formula?${new URLSearchParams({ text })}`)).mistake : null;
    if (text !== formula.value) return false;
    const [before, after] = (found ?? "").split(POINTER);
    fill(mistake, [before, after !== undefined && element("mark", {}, POINTER), after]);
    formula.ariaInvalid = String(Boolean(found));
    return !found;
  }

  function checkSoon() {
    clearTimeout(checking);
    checking = setTimeout(() => attempt(check), TYPING_MS);
  }

  /**
   * @param {Child} label
   * @param {(text: string) => string} change
   */
  function key(label, change) {
    const onclick = () => {
      formula.value = change(formula.value);
      checkSoon();
    };
    return element("button", { type: "button", onclick }, label);
  }

  /** @param {Api.Favourites} listing */
  function show({ favourites: all, recent }) {
    const saved = all.filter(({ owner }) => !(tablesOnly && owner));
    /** @param {Api.Favourite} favourite */
    function chip(favourite) {
      const rolls = button(favourite.name, () => roll({ id: favourite.id }));
      rolls.append(" ", element("small", {}, inWords(favourite)));
      return rolls;
    }
    redraw(favourites, [saved, recent], () => [
      saved.length > 0 &&
        element(
          "div",
          { className: "tiles", role: "group", "aria-label": _("Favourites") },
          element("h3", {}, _("Favourites")),
          ...saved.map(chip),
        ),
      recent.length > 0 &&
        element(
          "div",
          { className: "row", role: "group", "aria-label": _("Recent") },
          element("h3", {}, _("Again")),
          ...recent.map((each) => button(inWords(each), () => roll(each), "quiet")),
        ),
    ]);
    favourites.hidden = !favourites.hasChildNodes();
    redraw(removable, saved, () =>
      saved.map((each) => button(_("Remove {name}", { name: each.name }), () => remove(each), "quiet danger")),
    );
  }

  const name = element("input", {
    required: true,
    placeholder: _("Name: Longsword"),
    "aria-label": _("Favourite's name"),
  });
  const removable = row();

  async function save() {
    if (!formula.reportValidity() || !(await check())) return;
    show(await call("/api/favourites/save", { ...typed(), name: name.value, who }));
    name.value = "";
  }

  /**
   * What is removed goes into the boxes, so that Save puts it back.
   * @param {Api.Favourite} favourite
   */
  async function remove(favourite) {
    show(await call("/api/favourites/remove", { id: favourite.id, who }));
    [name.value, formula.value, target.value] = [favourite.name, favourite.formula, String(favourite.target ?? "")];
    await check();
  }

  const builder = element(
    "div",
    { className: "stack formula-builder" },
    element(
      "div",
      { className: "pad", "data-repeats": "" },
      ...DICE.map((kind) => key(die(kind), (f) => withDie(f, kind))),
    ),
    element(
      "div",
      { className: "pad", "data-repeats": "" },
      key("−1", (text) => withBonus(text, -1)),
      key("+1", (text) => withBonus(text, 1)),
      key(_("Advantage"), (text) => withTwoD20(text, "kh")),
      key(_("Disadvantage"), (text) => withTwoD20(text, "kl")),
      key(_("Clear"), () => ""),
    ),
    form(
      async () => (await check()) && roll(typed()),
      formula,
      target,
      element("button", { className: "primary" }, _("Roll")),
    ),
    mistake,
    element(
      "details",
      {},
      element("summary", {}, _("Keep it as a favourite")),
      element("div", { className: "stack" }, form(save, name, element("button", {}, _("Save"))), removable),
    ),
  );
  const refresh = async () => show(await call(`/api/favourites?${new URLSearchParams(who ? { who } : {})}`));
  return { favourites, builder, refresh };
}

/**
 * The formula with its d20 thrown twice, keeping the higher or the lower. A second tap takes that back.
 * @param {string} formula
 * @param {"kh" | "kl"} keep
 */
function withTwoD20(formula, keep) {
  const [d20, two] = [/\b(?:2d20k[hl]1?|1?d20)\b/i, `2d20${keep}1`];
  if (formula.includes(two)) return formula.replace(two, "d20");
  if (d20.test(formula)) return formula.replace(d20, two);
  return withDie(formula, two);
}

/** @param {Api.RecentFormula} roll */
const inWords = ({ formula, target }) => (target === null ? formula : `${formula} ≥ ${target}`);

/**
 * @param {() => unknown} work
 * @param {...Child} children
 */
function form(work, ...children) {
  return element("form", { className: "row", onsubmit: submitting(() => attempt(work)) }, ...children);
}
