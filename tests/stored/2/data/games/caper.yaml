system: dice
rolls:
  move:
    formula: 2d6 + @cool
    rows:
      doubles: {label: A stroke of luck, tone: success}
      up to 6: {label: Caught, tone: failure, add: {heat: 1}}
      7+: Away
  shoot: {formula: (@guns)d10>=8, target: 1}
