# Stress dice. Every 6 is a success; a 1 on a stress die calls for a panic roll.

# Each attribute and its skills, spelt as they are to be shown.
attributes:
  Strength: [Heavy Machinery, Close Combat, Stamina]
  Agility: [Ranged Combat, Mobility, Piloting]
  Wits: [Observation, Survival, Comtech]
  Empathy: [Command, Manipulation, Medical Aid]

# Which of them the rules call on. `creatures` lists the skills that a creature's sheet has.
uses:
  health: Strength
  death_roll: Stamina
  unarmed: Close Combat
  steady: Command
  creatures: [Close Combat, Mobility, Observation]

# One die plus stress. The first row covers every lower total and is not yet panic; the last
# covers every higher one. `fails` loses the action that was being rolled for.
panic:
  6: {label: Holds together}
  7: {label: Twitches, stress: 1, others_stress: 1}
  8: {label: Shakes, note: "Shakes, -2 on Agility", penalties: {agility: -2}}
  9: {label: Drops an item, stress: 1}
  10: {label: Freezes, stress: 1, others_stress: 1, fails: true}
  11: {label: Takes cover, stress: -1, others_stress: 1, fails: true}
  12: {label: Screams, stress: -1, others_panic: true, fails: true}
  13: {label: Flees, stress: -1, others_panic: true, fails: true}
  14: {label: Lashes out, note: Attacks the nearest, others_panic: true, fails: true}
  15: {label: Collapses, fails: true}

# What the referee picks from under "Stress or relief".
causes:
  fright: {label: A fright, stress: 1}
  rest: {label: Safe rest, stress: -1, ends_panic: true}
  deprivation: {label: Deprivation, stress: 1}
  ally: {label: An ally's attack, stress: 1}
  talent: {label: A skill or talent, stress: -1}
  tranquilliser: {label: Tranquilliser, clears_stress: true}

# Each costs one spare 6.
stunts:
  momentum: {label: Carry it forward, next_roll: 1}
  composure: {label: Catch your breath, stress: -1}
  speed: {label: Do it faster}
  stealth: {label: Do it unnoticed}
  insight: {label: Learn one more thing}

# One die, for a broken synthetic. `stops` takes it out of action.
malfunctions:
  1: {label: Loses an action}
  2: {label: Loses its legs}
  3: {label: Loses an arm}
  4: {label: "Head hit, slowed"}
  5: {label: Immobile, stops: true}
  6: {label: Shut down, stops: true}

# For a broken human. With `injure_when_broken`, the roll is owed as soon as they break.
injure_when_broken: false
critical_injuries:
  dice: 2d6
  rows:
    2-4: Badly bruised
    5-6: "Cracked ribs, -1 die to run or climb"
    7: "Crushed hand, drops what it held"
    8: "Torn knee, can only limp"
    9: "Concussed, -2 dice to think or notice"
    10-11: "Bleeding, a death roll each hour"
    12: "Torn artery, a death roll each turn"

full_auto: {dice: 2, stress: 1}
unarmed_damage: 1
most_supply_dice: 6
most_plot_points: 3

# on-failure asks only when the point would save the roll; always also offers it for a stunt.
offer_plot_point: on-failure

# A synthetic that poses as human counts no attribute, nor its Health, as more than this.
best_human_attribute: 5

odds_sheet:
  - play: roll
    rows: {base: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    columns: {stress: [0, 1, 2, 3, 4, 5, 6]}
    notes:
      - These are the chances with no push. Every 6 is a success.
      - A 1 on a stress die rules out a push and calls for a panic roll, which can lose the action.

sheets:
  story:
    Story: {act: 1}
  gear:
    Carbine: {skill: ranged_combat, bonus: 1, damage: 2, full_auto: true, magazines: 3}
    Pistol: {skill: ranged_combat, bonus: 1, damage: 1, magazines: 2}
    Pry bar: {skill: close_combat, bonus: 1, damage: 2}
    Cutter: {skill: heavy_machinery, bonus: 2, power: 4}
    Scanner: {skill: observation, bonus: 2, power: 5}
    Trauma bag: {skill: medical_aid, bonus: 2}
  creature:
    Bilge Widow:
      unseen: true
      close_combat: 7
      mobility: 8
      observation: 6
      health: 7
      max_health: 7
      armour: 4
      speed: 2
      traits: Blind; hunts by heat. Fire ignores its armour. Sprays brine when wounded.
      attack_1: Taps on the pipes
      attack_1_panic: true
      attack_2: Trailing barbs
      attack_2_dice: 5
      attack_2_damage: 1
      attack_3: Sweeps the legs
      attack_3_dice: 6
      attack_3_damage: 1
      attack_4: Drags you under
      attack_4_dice: 6
      attack_4_damage: 1
      attack_4_panic: true
      attack_5: Crushing coil
      attack_5_dice: 7
      attack_5_damage: 2
      attack_6: Beak
      attack_6_dice: 8
      attack_6_damage: 3
      special: Scalding brine
      special_dice: 4
      special_damage: 1

samples:
  player:
    Alex: {plot_points: 0}
    Bea: {plot_points: 0}
    Cam: {plot_points: 0}
    Dee: {plot_points: 1}
  character:
    Zoë Márquez:
      {played_by: Alex, strength: 3, agility: 3, wits: 4, empathy: 4,
       medical_aid: 3, observation: 2, comtech: 2, command: 1, mobility: 1, ranged_combat: 1,
       stress: 2, health: 3, air: 5, food: 4, water: 4, power: 5,
       signature_item: A cracked stethoscope,
       agenda: Bring everyone home., agenda_2: Find out what is in the cold store.}
    Otto Lind:
      {played_by: Bea, strength: 5, agility: 3, wits: 3, empathy: 3,
       heavy_machinery: 3, close_combat: 2, stamina: 2, comtech: 1, ranged_combat: 2,
       stress: 1, health: 5, armour: 2, air: 5, food: 4, water: 4, power: 5,
       signature_item: His daughter's drawing,
       agenda: Get paid what you are owed.}
    Ida Reyes:
      {played_by: Cam, strength: 3, agility: 5, wits: 3, empathy: 3,
       piloting: 3, ranged_combat: 2, command: 2, mobility: 2, survival: 1,
       stress: 0, health: 3, air: 5, food: 4, water: 4, power: 5,
       signature_item: A lucky bolt,
       agenda: "Keep the ship, whatever it costs."}
    Mei Tanaka:
      {played_by: Dee, strength: 6, agility: 2, wits: 7, empathy: 2,
       comtech: 3, observation: 2, manipulation: 2, medical_aid: 2, survival: 1,
       stress: 0, health: 5, air: 5, food: 4, water: 4, power: 5,
       synthetic: true, secret_synthetic: true, signature_item: A paper crane,
       agenda: Keep the specimen alive., agenda_3: Leave with it.}
    Kofi Adjei:
      {npc: true, strength: 4, agility: 4, wits: 3, empathy: 3,
       ranged_combat: 3, close_combat: 2, stamina: 1, observation: 1,
       health: 4, armour: 3, air: 5, food: 4, water: 4, power: 5}
