// A stand-in for the dice of Foundry VTT 12 and 13, written from its published types and behaviour.
//
// - A handler is awaited once for each die, and for each reroll and explosion.
// - If it gives undefined, or a die has no method, `randomFace` makes a face up.
// - Fate dice go to no handler.
// - With `allowInteractive: false` a roll has no resolver. Its rerolls are not told of that option.

const stored = { "core.diceConfiguration": {}, "core.rollMode": "publicroll" };
const registered = {};
const hooks = {};
const notify = (kind) => (text) => notices.push(`${kind}: ${text}`);

window.notices = [];
window.madeUp = 0;
window.Hooks = { once: (name, hook) => (hooks[name] = hook) };
window.CONST = { DICE_ROLL_MODES: { PUBLIC: "publicroll", BLIND: "blindroll" } };
window.CONFIG = { Dice: { fulfillment: { methods: {}, defaultMethod: "" } } };
window.ui = { notifications: { info: notify("info"), warn: notify("warn"), error: notify("error") } };
window.game = {
  settings: {
    register(space, key, setting) {
      registered[`${space}.${key}`] = setting;
      stored[`${space}.${key}`] = setting.default;
    },
    get: (space, key) => stored[`${space}.${key}`],
    async set(space, key, value) {
      stored[`${space}.${key}`] = value;
      await registered[`${space}.${key}`]?.onChange(value);
    },
  },
};

class DiceTerm {
  results = [];
  flavor = "";

  constructor(expression, root) {
    const [, number, faces, modifier] = expression.match(/^(\d+)d(\d+|F)(x|r1)?$/);
    Object.assign(this, { expression, root, modifier, number: Number(number), faces: Number(faces) || 3 });
    this.denomination = faces === "F" ? "f" : `d${faces}`;
  }

  get resolver() {
    return this.root.resolver;
  }

  randomFace() {
    madeUp += 1;
    return 1;
  }

  async roll(options) {
    const { methods, defaultMethod } = CONFIG.Dice.fulfillment;
    const method = methods[stored["core.diceConfiguration"][this.denomination] || defaultMethod];
    const result = this.denomination === "f" ? undefined : await method?.handler(this, options);
    this.results.push({ result: result ?? this.randomFace() });
  }

  async evaluate(options) {
    while (this.results.length < this.number) await this.roll(options);
    for (const [at, { result }] of this.results.entries()) {
      if (this.modifier === "x" && result === this.faces) await this.roll({ explode: true });
      if (this.modifier === "r1" && result === 1 && at < this.number) await this.roll({ reroll: true });
    }
  }
}

class Roll {
  constructor(formula, options = {}) {
    Object.assign(this, { formula, options });
    this.dice = formula.split(" + ").map((expression) => new DiceTerm(expression, this));
  }

  async evaluate({ allowInteractive = true } = {}) {
    if (allowInteractive) this.resolver = { roll: this };
    for (const term of this.dice) await term.evaluate({ allowInteractive });
    return this.dice.map((term) => term.results.map(({ result }) => result));
  }
}

window.foundry = { dice: { terms: { DiceTerm } }, applications: { dice: { RollResolver: class {} } } };
window.rolls = [];
window.roll = (formula, options, how) =>
  void rolls.push(new Roll(formula, options).evaluate(how).catch((error) => error.message));

window.started = (async () => {
  const manifest = await (await fetch("module/module.json")).json();
  for (const href of manifest.styles) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `module/${href}` }));
  }
  for (const path of manifest.esmodules) await import(`./module/${path}`);
  hooks.init();
})();
