// Dice Station for Foundry VTT: a fulfilment method whose faces come from real dice.
//
// The method is a handler, not one of Foundry's "interactive" ones. Those use Foundry's own dialog,
// which makes up every face that is missing when it is closed.

import { announceFoundrysRolls } from "./announce.js";
import { DICE, ID, methods, stationCode } from "./settings.js";
import { pair } from "./station.js";
import { nextFace } from "./throws.js";

Hooks.once("init", () => {
  CONFIG.Dice.fulfillment.methods[ID] = {
    label: "Dice Station",
    icon: '<i class="fa-solid fa-dice"></i>',
    interactive: false,
    handler: nextFace,
    resolver: foundry.applications.dice.RollResolver,
  };
  game.settings.register(ID, "code", {
    name: "Pairing code",
    hint: "In the station's console, open More and press 'Pair with Foundry'. Paste its code here. Clear it to stop.",
    scope: "client",
    config: true,
    type: String,
    default: "",
    onChange: pairAndUse,
  });
  announceFoundrysRolls();
});

/** Dice that the user has given another method keep it. */
async function pairAndUse() {
  if (!stationCode()) return giveDiceBack();
  try {
    const name = await pair(stationCode());
    const ours = Object.fromEntries(DICE.map((die) => [die, methods()[die] || ID]));
    await game.settings.set("core", "diceConfiguration", { ...methods(), ...ours });
    ui.notifications.info(asText(`Paired with ${name}. Your dice are now thrown there.`));
  } catch (error) {
    const why = error instanceof Error ? error.message : error;
    ui.notifications.error(asText(`Dice Station is not paired. ${why}`), { permanent: true });
  }
}

async function giveDiceBack() {
  const ours = DICE.filter((die) => methods()[die] === ID).map((die) => [die, ""]);
  await game.settings.set("core", "diceConfiguration", { ...methods(), ...Object.fromEntries(ours) });
  if (ours.length) ui.notifications.info("Foundry rolls your dice again.");
}

/**
 * Foundry reads a notification as HTML.
 * @param {string} text
 */
const asText = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
