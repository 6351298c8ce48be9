// The box that shows while dice are wanted. The player can always type the faces into it, and it
// closes only on an answer: whole faces, "Let Foundry roll", or "Cancel the roll".

/**
 * `typed` resolves to the faces, or to null for "Let Foundry roll". Cancelling rejects it.
 * @param {DiceStation.Wanted} wanted
 * @param {string[]} flavours What Foundry calls each of the dice, such as "fire", or "".
 * @param {AbortSignal} settled Takes the box away.
 */
export function showPrompt({ dice, name }, flavours, settled) {
  const news = make("p", { role: "status" }, "Asking the station…");
  const inputs = dice.map(facesInput);
  const labels = dice.map(({ count, sides }, at) => make("label", {}, `${count}d${sides} ${flavours[at]}`, inputs[at]));
  const leave = make("button", { type: "button" }, "Let Foundry roll");
  const cancel = make("button", { type: "button" }, "Cancel the roll");
  const form = make(
    "form",
    { className: "dice-station-prompt", ariaLabel: "Dice Station" },
    make("strong", {}, name),
    news,
    ...labels,
    make("footer", {}, make("button", { type: "submit" }, "Use these faces"), leave, cancel),
  );
  /** @type {Promise<number[][] | null>} */
  const typed = new Promise((resolve, reject) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(dice.map(({ sides }, at) => facesIn(inputs[at].value, sides)));
    };
    leave.onclick = () => resolve(null);
    cancel.onclick = () => reject(new Error("The roll was cancelled."));
  });
  document.body.append(form);
  settled.addEventListener("abort", () => form.remove());
  return { typed, report: (/** @type {string} */ text) => news.replaceChildren(text) };
}

/**
 * The browser will not submit its form until it holds exactly these dice.
 * @param {DiceStation.Dice} dice
 */
function facesInput({ sides, count }) {
  const wanted = count === 1 ? "the face" : `the ${count} faces`;
  const input = make("input", { type: "text", required: true, autocomplete: "off", placeholder: `or type ${wanted}` });
  input.oninput = () => {
    const faces = facesIn(input.value, sides);
    const fits = faces.length === count && faces.every((face) => face >= 1 && face <= sides);
    input.setCustomValidity(fits ? "" : `Type ${wanted}, from 1 to ${sides}.`);
  };
  return input;
}

/**
 * The highest face of a d10 or a d100 is printed as zeros. What is not a whole number becomes NaN.
 * @param {string} text
 * @param {number} sides
 */
function facesIn(text, sides) {
  const words = text.split(/[\s,]+/).filter(Boolean);
  return words.map((word) =>
    /^0+$/.test(word) && `1${word}` === `${sides}` ? sides : Number(word.match(/^\d+$/)?.[0]),
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}
