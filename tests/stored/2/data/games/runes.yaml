system: beads
bag: {black: 2, gold: 1, white: 7}
fails: black
third: {colour: gold, effect: passes}
