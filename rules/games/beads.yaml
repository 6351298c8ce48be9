# Bead-bag skill tests. Low values are good: you draw that many beads, and any red fails.

# Any two colours, and which of them fails. A third needs an effect: passes, cancels, fails or none.
bag: {red: 2, navy: 8}
fails: red
# third: {colour: gold, effect: cancels, label: A stroke of luck}

# A character whose Body or Mettle reaches this cannot test.
out_of_action_at: 6

# Healing takes Body or Mettle no lower than this, or than a sheet's best_body or best_mettle.
healing_stops_at: 1

# Specialties to offer for a test on the spot, besides those that a job or a card names.
specialties: []

odds_sheet:
  - play: test
    rows: {skill: [0, 1, 2, 3, 4, 5, 6]}
    columns: {assistant: [null, 0, 1, 2, 3, 4, 5]}
    notes:
      - Serve the job's time first. Without the skill, you can neither lead nor assist.
      - Add your item cards to your value, and draw that many beads. {rule} 0 passes.
      - The assistant draws first. If they pass, a lead who fails puts the beads back and draws once more.

sheets:
  job:
    Patch the hull: {skill: Structures, minutes: 10, seats: 2}
    Tune the reactor: {skill: Reactor, minutes: 15, seats: 2}
    Culture a sample: {skill: Biology, minutes: 8, seats: 2}
    Sweep the sonar: {skill: Sonar, minutes: 3, seats: 1}
    Cycle the airlock: {skill: Diving, minutes: 0, seats: 2}
    Surgery: {skill: Surgery, minutes: 15, seats: 2, patient_body: -2}
    Counselling: {skill: Counselling, minutes: 10, seats: 1, patient_mettle: -2}
  card:
    Kit: {skill: Surgery, modifier: -1}
    Welder: {skill: Structures, modifier: -2}
    Manual: {skill: Reactor, modifier: -1}
    Knife: {skill: Body, modifier: -1}
    Locket: {skill: Mettle, modifier: -1}
    Stimulant: {modifier: -1}

samples:
  character:
    Zoë Márquez:
      {badge: "0042", body: 3, mettle: 4, horror: 5,
       surgery: 2, biology: 3, counselling: 4, diving: 4}
    Otto Lind:
      {badge: "0107", body: 4, mettle: 3, horror: 5,
       structures: 3, reactor: 3, diving: 3, sonar: 5}
    Ida Reyes:
      {badge: "0311", body: 5, mettle: 3, horror: 4,
       surgery: 3, structures: 4, counselling: 3, sonar: 4}
    Kofi Adjei:
      {badge: "0415", body: 3, mettle: 5, horror: 3,
       reactor: 4, structures: 4, diving: 2, sonar: 3}
    Mei Tanaka:
      {badge: "0523", body: 4, mettle: 3, horror: 5,
       biology: 2, surgery: 4, reactor: 5, counselling: 4}
