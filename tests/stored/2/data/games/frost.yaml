system: stress
attributes:
  Brawn: [Hauling, Brawling]
  Agility: [Skiing]
  Heart: [Rallying]
uses: {health: Brawn, death_roll: Hauling, unarmed: Brawling, steady: Rallying, creatures: [Brawling]}
