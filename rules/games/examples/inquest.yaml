# Percentile dice under a skill. The total is the margin, so 0 or more passes.
system: dice
rolls:
  search:
    formula: "@notice - d%"
    target: 0
    rows:
      natural 1-3: {label: A flash of insight, tone: success}
      natural 98-100: {label: A false trail, tone: failure, add: {doubt: 1}}
