# A d20 against a target. A natural 20 always hits, and a natural 1 never does.
system: dice
rolls:
  attack:
    formula: d20 + @attack
    target: 10 + @armour
    rows:
      natural 20: {label: A perfect blow, tone: success}
      natural 1: {label: Fumbled, tone: failure}
  damage: d8 + @might
