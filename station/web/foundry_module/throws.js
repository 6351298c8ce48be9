// Foundry asks for one die at a time. At a roll's first die, all of its dice are thrown together,
// and each face then waits for its own term. Rerolls and explosions are thrown as Foundry asks.

import { showPrompt } from "./prompt.js";
import { ID, isOurs, isSecret, stationCode } from "./settings.js";
import { askStation } from "./station.js";

/** @typedef {foundry.dice.terms.DiceTerm} Term */

/** @type {WeakMap<Term, number[]>} */
const unusedFaces = new WeakMap();
/** @type {WeakSet<Term>} */
const leftToFoundry = new WeakSet();
/** @type {Promise<unknown>} */
let latestThrow = Promise.resolve();

/**
 * The fulfilment handler. Undefined has Foundry roll the die, which `announce.js` then reports.
 * @param {Term} term
 * @param {Readonly<Record<string, unknown>>} [options]
 */
export async function nextFace(term, options = {}) {
  if (options.allowInteractive === false || !isNumbered(term)) leftToFoundry.add(term);
  if (!leftToFoundry.has(term) && !unusedFaces.get(term)?.length) {
    const thisThrow = latestThrow.then(() => throwFor(term, options));
    latestThrow = thisThrow.catch(() => {});
    await thisThrow;
  }
  return unusedFaces.get(term)?.shift();
}

/**
 * @param {Term} term
 * @param {Readonly<Record<string, unknown>>} options
 */
async function throwFor(term, { reroll, explode }) {
  const roll = term.resolver?.roll;
  const withOthers = missing(term) > 0 && roll?.dice.includes(term);
  const terms = withOthers ? [...new Set(roll.dice)].filter((each) => each === term || isStillToThrow(each)) : [term];
  const why = reroll ? "Reroll in " : explode ? "Explosion in " : "";
  const wanted = {
    dice: terms.map((each) => ({ sides: each.faces ?? 0, count: Math.max(1, missing(each)) })),
    name: why + (roll?.formula ?? term.expression),
    secret: isSecret(roll),
  };
  const faces = await fromStationOrPlayer(wanted, terms);
  for (const [index, each] of terms.entries()) {
    if (faces) {
      unusedFaces.set(each, faces[index]);
      each.method = ID;
    } else leftToFoundry.add(each);
  }
}

/**
 * Whichever comes first. Null if the player chooses that Foundry rolls, and an error if they cancel.
 * @param {DiceStation.Wanted} wanted
 * @param {Term[]} terms
 */
async function fromStationOrPlayer(wanted, terms) {
  const settled = new AbortController();
  const flavours = terms.map((term) => term.flavor);
  const { typed, report } = showPrompt(wanted, flavours, settled.signal);
  const thrown = askStation(stationCode(), wanted, report, settled.signal);
  try {
    return await Promise.race([typed, thrown.then((faces) => faces ?? typed)]);
  } finally {
    settled.abort();
  }
}

/** @param {Term} term */
const missing = (term) => Math.abs(term.number ?? 0) - term.results.length;

/** @param {Term} term */
const isNumbered = (term) => term.denomination === `d${term.faces}` && (term.faces ?? 0) > 1;

/** @param {Term} term */
const isStillToThrow = (term) =>
  isNumbered(term) &&
  isOurs(term.denomination) &&
  missing(term) > 0 &&
  !unusedFaces.has(term) &&
  !leftToFoundry.has(term);
