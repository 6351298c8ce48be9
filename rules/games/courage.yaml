# Courage checks: 2d6 plus every modifier, at or under Courage. See docs/games/courage.md.

worst_reaction: 10          # 8 keeps everyone alive and awake, whatever the trigger
failure_cancels: successes  # or "all": every bonus but those of a tag
success_bonus: -1           # for each significant success
one_die: []                 # [vision-loss] throws one plain die for that reaction
plan_failure: {ends: [leader, rescue], brings: [plan-failure]}

tags:
  military: {label: Military, modifier: -2, also: [soldier, marine]}
  medical: {label: Medical, also: [medic]}
  engineer: {label: Engineer}
  communication: {label: Communication, also: [communications, comms]}
  convict: {label: Convict, also: [criminal]}
  organiser: {label: Organiser, also: [organizer, organisation]}
  blind: {label: Blind}
  familiar: {label: Familiar}  # with this place's noises and lights

# The reaction is `dice` six-sided dice plus `offset`, thrown again until it is among `reactions`.
triggers:
  scream: {label: Scream, offset: 2, reactions: 3-8, immune: [convict]}
  movement: {label: Something moves, offset: -1, reactions: 0-5, immune: [military]}
  loud-noise: {label: Loud noise, offset: 2, reactions: 3-8, immune: [engineer]}
  bodies-sighting:
    {label: Finding bodies, offset: 2, reactions: 3-8, immune: [medical, military, convict]}
  vision-loss:
    {label: Sight is lost, dice: 2, offset: -2, reactions: [0-3, 5, 6, 8], immune: [blind]}
  contact-loss: {label: Contact is cut, reactions: 1-6, immune: [communication]}
  mucus: {label: Mucus, offset: -1, reactions: 0-3}
  close-adult: {label: Adult up close, dice: 0, reactions: 8, immune: [military]}
  vent: {label: Passing a vent, offset: -1, reactions: 0-5}

# Of conditions that share a `group`, only the strongest counts.
conditions:
  darkness: {label: Darkness, modifier: 2, immune: [blind]}
  closing-movement: {label: Closing in, modifier: 2}
  unknown-location: {label: Could be anywhere, modifier: 3}
  small-space: {label: Tight space, modifier: 2, immune: [convict]}
  unusual-noises: {label: Odd noises, modifier: 1, immune: [familiar]}
  malfunction: {label: Malfunction, modifier: 1, immune: [engineer]}
  infestation: {label: Infestation, modifier: 1}
  support-loss: {label: No support, modifier: 1, immune: [communication]}
  plan-failure: {label: Plan failed, modifier: 3, immune: [organiser]}
  bodies: {label: Bodies, modifier: 2, group: bodies, immune: [military, medical, convict]}
  bodies-familiar:
    {label: Known bodies, modifier: 4, group: bodies, immune: [military, medical, convict]}
  bodies-family:
    {label: Loved ones dead, modifier: 6, group: bodies, immune: [military, medical, convict]}
  weapon: {label: Weapon in hand, modifier: -1}
  leader: {label: Leader or plan, modifier: -1}
  rescue: {label: Rescue in reach, modifier: -3}
  song: {label: Song, modifier: -1, group: song}
  great-song: {label: Great song, modifier: -2, group: song}
  trapped: {label: Trapped, modifier: 1, group: trapped, personal: true}
  nothing-to-lose: {label: Nothing to lose, modifier: -1, group: trapped, personal: true}

reactions:
  0: {label: Startled, advice: "You jump, and that is all"}
  1: {label: Frightened, advice: "Rattled, but thinking clearly"}
  2: {label: Fazed, advice: "You fire, press or bolt on reflex"}
  3: {label: Shaken, advice: Unsteady hands spoil all you do}
  4: {label: Freaked, advice: On edge until your next check, next_check: 1}
  5: {label: Fumbling, advice: Drop whatever you carry}
  6: {label: Panicking, advice: You cannot think straight}
  7: {label: Fleeing, advice: "Run from it, no matter where"}
  8: {label: Frozen, advice: "Stand and stare, or copy another", frozen: true}
  9: {label: Unconscious, advice: Out cold until the danger is past, out: true}
  10: {label: Dead, advice: Your heart stops, out: true}

# Anyone who has not been named into another scene is in the first.
sheets:
  scene:
    Main scene: {}
    Side scene: {}

odds_sheet:
  - play: check
    given: {trigger: movement}
    rows: {courage: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    columns: {modifier: [-3, -2, -1, 0, 1, 2, 3, 4, 6]}
    notes:
      - Throw two dice and add every modifier. A total at or under your Courage passes.

samples:
  character:
    Zoë Márquez: {badge: "0042", courage: 7, tags: [medical]}
    Otto Lind: {badge: "0107", courage: 5, tags: [engineer]}
    Ida Reyes: {badge: "0311", courage: 8, tags: [military]}
