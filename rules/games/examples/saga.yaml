# Four Fate dice and an approach, against the opposition.
system: dice
rolls:
  overcome:
    formula: 4dF + @approach - @opposition
    rows:
      up to -1: {label: Thwarted, tone: failure}
      0: Evenly matched
      1-2: {label: Through, tone: success}
      3+: {label: Through with flair, tone: success}
