# The highest die of a pool. Two 6s are better still.
system: dice
rolls:
  risk:
    formula: (@daring)d6kh1
    rows:
      two 6s: {label: Better than hoped, tone: success}
      6: {label: As planned, tone: success}
      4-5: {label: With a complication, tone: alarm}
      up to 3: {label: It goes wrong, tone: failure}
