// What opens under a character's card: their skills, favourites and other rolls, and the rest of their sheet.

import { act, call } from "../lib/api.js";
import { beginRoll, detailLists, rollButtons } from "../lib/character-sheet.js";
import { element, redraw } from "../lib/dom.js";
import { tick, ticked } from "../lib/forms.js";
import { formulaBuilder } from "../lib/formula-builder.js";
import { button, row } from "../lib/widgets.js";
import { sheetAddress, showLink } from "./sheets.js";

/**
 * Call `refresh` before showing `holder`, and whenever the sheets have changed.
 * @param {string} id
 */
export function memberPanel(id) {
  const secret = tick("In secret");
  const inSecret = () => ticked(secret).length > 0;
  const dice = formulaBuilder({ who: id, inSecret });
  const [skills, others, details] = [stack(), stack(), stack()];
  const title = element("h2");
  const anyDice = folded("Any dice", dice.builder);
  const [moreRolls, rest] = [folded("Other rolls", others), folded("The rest of the sheet", details)];

  /** @param {Api.OtherRoll} roll */
  function begin(roll) {
    const { procedure, actor } = roll;
    /** @param {Api.Values} picks */
    const about = (picks) => ({ procedure, given: { ...picks, [actor]: id } });
    return beginRoll(
      roll,
      async (picks) => (await call("/api/console/form", about(picks))).slice(1),
      (picks) => act("/api/begin", { ...about(picks), hidden: inSecret() }),
    );
  }

  let name = "";
  /** @param {string} game The one game to show, or none for all of theirs. */
  async function refresh(game) {
    const query = new URLSearchParams({ id, game });
    const [member] = await Promise.all([call(`/api/console/party/member?${query}`), dice.refresh()]);
    if (!name) anyDice.open = !member.rolls.length;
    name = member.name;
    title.textContent = holder.ariaLabel = `Roll for ${name}`;
    redraw(skills, member.rolls, () => rollButtons(member.rolls, begin));
    redraw(others, member.procedures, () => rollButtons(member.procedures, begin));
    redraw(details, member.details, () => detailLists(member.details));
    [skills.hidden, moreRolls.hidden, rest.hidden] = [skills, others, details].map((part) => !part.hasChildNodes());
  }

  const holder = element(
    "div",
    { className: "card member-rolls", role: "group" },
    element("div", { className: "spread" }, title, secret),
    dice.favourites,
    skills,
    element("div", {}, anyDice, moreRolls, rest),
    row(
      element("a", { className: "button", href: sheetAddress(id) }, "Edit the sheet"),
      button("Player's link…", () => showLink(id, name)),
    ),
  );
  return { id, holder, refresh };
}

const stack = () => element("div", { className: "stack" });

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
const folded = (title, content) => element("details", { className: "fold" }, element("summary", {}, title), content);
