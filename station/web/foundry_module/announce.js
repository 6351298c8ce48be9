// Tells the user whenever Foundry makes up a face that they would expect from real dice.

import { DICE, isOurs } from "./settings.js";

const GATHERING_MS = 50;

/** Foundry has no hook for this, but every face that it makes up comes from `randomFace`. */
export function announceFoundrysRolls() {
  const { prototype } = foundry.dice.terms.DiceTerm;
  const { randomFace } = prototype;
  prototype.randomFace = function () {
    const leftToFoundryOnPurpose = DICE.includes(this.denomination) && !isOurs(this.denomination);
    if (DICE.some(isOurs) && !leftToFoundryOnPurpose) announce(this.denomination);
    return randomFace.call(this);
  };
}

/** @type {Set<string>} */
const unannounced = new Set();

/**
 * One notice covers a whole roll. It never gives a face or a count, since the roll may be blind.
 * @param {string} denomination
 */
function announce(denomination) {
  if (!unannounced.size) {
    setTimeout(() => {
      ui.notifications.warn(`Foundry rolled this itself, with no real dice: ${[...unannounced].join(", ")}.`);
      unannounced.clear();
    }, GATHERING_MS);
  }
  unannounced.add(denomination.startsWith("d") ? denomination : `d${denomination.toUpperCase()}`);
}
