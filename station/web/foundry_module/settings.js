// What the user has set in Foundry.

export const ID = "dice-station";
/** The dice that Foundry lets a user choose a method for. */
export const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"];

export const stationCode = () => game.settings.get(ID, "code").trim();

/** @returns {Record<string, string | undefined>} */
export const methods = () => game.settings.get("core", "diceConfiguration");

/** @param {string} denomination */
export const isOurs = (denomination) => (methods()[denomination] || CONFIG.Dice.fulfillment.defaultMethod) === ID;

/**
 * Whether the chat log would hide this roll from anyone: it is blind, private or for oneself.
 * @param {Roll} [roll]
 */
export function isSecret(roll) {
  const own = roll && "rollMode" in roll.options ? roll.options.rollMode : undefined;
  const mode = own && own !== "roll" ? own : game.settings.get("core", "rollMode");
  return mode !== CONST.DICE_ROLL_MODES.PUBLIC;
}
