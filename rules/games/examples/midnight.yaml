# A pool of successes: each 8 or more counts, and each 10 adds a die.
system: dice
rolls:
  attempt:
    formula: (@talent + @training)d10!cs>=8
    rows:
      0: {label: Nothing comes of it, tone: failure}
      1-3: {label: It works, tone: success}
      4+: {label: A triumph, tone: success}
