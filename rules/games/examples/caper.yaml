# 2d6 in three bands. The worst one adds to the roller's heat.
system: dice
rolls:
  move:
    formula: 2d6 + @cool
    rows:
      up to 6: {label: Spotted, tone: failure, add: {heat: 1}}
      7-9: {label: "Done, at a price", tone: alarm}
      10+: {label: Without a trace, tone: success}
