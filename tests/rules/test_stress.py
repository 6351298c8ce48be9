"""Stress dice, played from the sheets. The bare rolls are in `test_cases`."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import BadInput
from rules.effects import Effect, apply
from rules.odds import odds
from tests.rules.playing import Scene, any_answer, library_with

ZOE, OTTO, IDA, MEI, KOFI = (
    f"character/{name}"
    for name in ("zoe-marquez", "otto-lind", "ida-reyes", "mei-tanaka", "kofi-adjei")
)
WIDOW = "creature/bilge-widow"


@pytest.fixture
def scene():
    return Scene()


def put(scene, sheet, **fields):
    for field, value in fields.items():
        apply(scene.sheets, Effect("set", sheet, field, value))


def stress(scene, *people):
    return [scene.sheets[who].get("stress") for who in people]


def owing(scene):
    return {roll["given"]["who"]: id for id, roll in scene.owed.items()}


def pool(progress):
    return tuple(group.count for group in progress.question.groups)


def test_something_in_the_bilge(scene):
    look = scene.play(
        "stress.skill", "counts 0 0 0", "yes", "counts 1 1 0", who="zoe", skill="observation"
    )
    assert look.outcome.facts == {"successes": 2, "success": True, "stress": 3, "panic": None}
    scene.play("stress.stunt", who="zoe", stunt="momentum")
    assert pool(scene.play("stress.skill", who="zoe", skill="mobility")) == (5, 3)

    assert scene.play("stress.bring-on", creature="widow").outcome.facts["initiative_cards"] == 2
    scene.play("stress.creature-attack", "4", "counts 1", who="widow", target="zoe")
    assert (scene.sheets[ZOE]["health"], scene.sheets[ZOE]["stress"]) == (2, 4)
    scene.play("stress.change-stress", who="zoe,otto", cause="fright", times=2)
    assert scene.settle(owing(scene)[ZOE], "6").outcome.headline == "Screams"
    assert set(owing(scene)) == {OTTO, IDA, MEI}
    assert scene.settle(owing(scene)[OTTO], "4").outcome.headline == "Twitches"
    assert stress(scene, ZOE, OTTO, IDA, MEI, KOFI) == [6, 4, 1, 1, None]
    scene.settle(owing(scene)[IDA], "2")
    scene.play("stress.end-panic", who="mei")
    assert not scene.owed

    burst = {"who": "ida", "target": "widow", "weapon": "carbine", "full_auto": True}
    assert pool(scene.play("stress.attack", **burst)) == (10, 2)
    hit = scene.play("stress.attack", "counts 3 0 1", "1", "counts 1", **burst)
    assert hit.outcome.facts["damage"] == 3
    assert (scene.sheets[WIDOW]["health"], scene.sheets["gear/carbine"]["magazines"]) == (4, 2)
    scene.play("stress.steady", "counts 1 0 0", "no", who="ida", friend="zoe")
    assert "panicking" not in scene.sheets[ZOE]

    scene.play("stress.creature-attack", "6", "counts 4", "counts 1", who="widow", target="otto")
    assert scene.sheets[OTTO]["health"] == 0
    assert "panicking" not in scene.sheets[OTTO]
    assert scene.play("stress.death-roll", "counts 1", who="otto").outcome.facts["survives"]
    scene.play("stress.heal", target="otto", amount=9)
    scene.play("stress.consume", "1 1 4 5 6", who="zoe", supply="air")
    scene.play("stress.signature-item", who="zoe")
    scene.play("stress.change-stress", who="zoe,ida", cause="rest", times=3)
    scene.play("stress.change-stress", who="otto", cause="tranquilliser")
    assert stress(scene, ZOE, OTTO, IDA) == [2, 0, 0]
    assert (scene.sheets[OTTO]["health"], scene.sheets[ZOE]["air"]) == (5, 3)
    scene.play("stress.act-break", followed="zoe")
    assert scene.sheets["player/alex"]["plot_points"] == 1


@pytest.mark.parametrize(
    ("total", "own", "others", "others_roll", "stands"),
    [
        (6, 0, 0, False, True),
        (7, +1, 1, False, True),
        (8, 0, 0, False, True),
        (9, +1, 0, False, True),
        (10, +1, 1, False, False),
        (11, -1, 1, False, False),
        (12, -1, 0, True, False),
        (13, -1, 0, True, False),
        (14, 0, 0, True, False),
        (15, 0, 0, False, False),
        (21, 0, 0, False, False),
    ],
)
def test_every_row_of_the_panic_table(scene, total, own, others, others_roll, stands):
    put(scene, ZOE, stress=total - 3)
    facts = scene.play("stress.skill", "counts 1 0 1", "3", who="zoe", skill="wits").outcome.facts
    assert (facts["panic"], facts["success"]) == (total, stands)
    assert stress(scene, ZOE, IDA) == [total - 3 + own, others]
    assert (IDA in owing(scene)) == others_roll
    assert scene.sheets[ZOE].get("panicking") == (total if total > 6 else None)


def test_nobody_rolls_twice_in_a_chain_and_it_stays_in_the_party(scene):
    scene.play("stress.split-up", who="mei", party=0)
    for who in (ZOE, OTTO, IDA):
        put(scene, who, stress=8)
    scene.play("stress.call-panic", who="zoe")
    rolled = []
    while owed := owing(scene):
        rolled.append(who := min(owed))
        assert scene.settle(owed[who], "4").outcome.headline == "Screams"
    assert rolled == [ZOE, IDA, OTTO]


def test_the_shakes_cost_agility_dice_and_a_second_panic_is_worse(scene):
    put(scene, IDA, panicking=8, stress=1)
    assert pool(scene.play("stress.skill", who="ida", skill="piloting")) == (6, 1)
    assert pool(scene.play("stress.skill", who="ida", skill="command")) == (5, 1)
    again = scene.play("stress.skill", "counts 0 0 1", "1", who="ida", skill="command")
    assert again.outcome.facts["panic"] == 9
    scene.play("stress.end-panic")
    assert pool(scene.play("stress.skill", who="ida", skill="piloting")) == (8, 2)


def test_talents_give_a_second_push_and_steady_the_panic_roll(scene):
    put(scene, IDA, pushes=2, panic_modifier=-2)
    answers = "counts 0", "yes", "counts 0 0 0", "yes", "counts 0 0 1", "6"
    facts = scene.play("stress.skill", *answers, who="ida", skill="wits").outcome.facts
    assert (facts["stress"], facts["panic"]) == (2, 6)


def test_only_the_attacker_may_push_and_the_defenders_sixes_cancel(scene):
    sides = {"who": "ida", "skill": "command", "defender": "otto", "defender_skill": "empathy"}
    assert scene.play("stress.oppose", **sides).asking == OTTO
    deciding = scene.play("stress.oppose", "counts 1 1 0", "counts 2", **sides)
    assert (deciding.asking, deciding.question.prompt) == (IDA, "2 of 3 sixes. Push?")
    won = scene.play("stress.oppose", "counts 1 1 0", "counts 2", "yes", "counts 1 0 0", **sides)
    assert won.outcome.facts["successes"] == 1
    assert stress(scene, IDA, OTTO) == [1, 1]


def test_an_opposed_roll_agrees_with_every_throw(scene):
    put(scene, IDA, wits=2)
    put(scene, KOFI, wits=2)
    sides = {"who": "ida", "skill": "wits", "defender": "kofi", "defender_skill": "wits"}
    left = Counter(max(0, t[:2].count(6) - t[2:].count(6)) for t in product(range(1, 7), repeat=4))
    ends = odds(scene.begin("stress.oppose", **sides), scene.sheets)
    assert {e.facts["successes"]: e.p for e in ends} == {
        sixes: Fraction(ways, 6**4) for sixes, ways in left.items()
    }


def test_an_allys_attack_and_its_wound_are_each_a_stress_and_the_target_throws_armour(scene):
    blow = {"who": "ida", "target": "otto", "weapon": "pry bar"}
    assert scene.play("stress.attack", "counts 1", "no", **blow).asking == OTTO
    scene.play("stress.attack", "counts 1", "no", "6 1", **blow)
    assert (scene.sheets[OTTO]["health"], scene.sheets[OTTO]["stress"]) == (4, 3)
    assert scene.play("stress.damage", "6 6", target="otto", amount=1).outcome.facts["damage"] == 0
    assert stress(scene, OTTO) == [3]


def test_each_powered_item_runs_down_by_itself_and_going_without_is_a_stress(scene):
    scene.play("stress.consume", "1 1 1 1", who="otto", supply="cutter")
    assert (scene.sheets["gear/scanner"]["power"], scene.sheets[OTTO]["power"]) == (5, 5)
    with pytest.raises(BadInput, match="Cutter is out of power"):
        scene.play("stress.skill", who="otto", skill="heavy machinery", gear="cutter")
    put(scene, OTTO, water=0, food=9)
    assert scene.play("stress.consume", who="otto", supply="food").question.pieces == 6
    assert scene.play("stress.consume", who="otto", supply="water").outcome.headline == "Deprived"
    assert stress(scene, OTTO) == [2]


def test_a_non_player_character_never_pushes_and_panics_as_the_referee_picks(scene):
    assert scene.play("stress.skill", "counts 0", who="kofi", skill="stamina").outcome
    scene.play("stress.call-panic", "Takes cover", who="kofi")
    assert stress(scene, KOFI, IDA) == [None, 1]


def test_an_open_synthetic_has_its_full_attributes_no_nerves_and_malfunctions(scene):
    scene.play("stress.unmask", who="mei")
    put(scene, "player/dee", plot_points=0)
    assert pool(scene.play("stress.skill", who="mei", skill="comtech")) == (10, 0)
    assert scene.play("stress.skill", "counts 0", who="mei", skill="comtech").outcome
    with pytest.raises(BadInput, match="needs no air"):
        scene.play("stress.consume", who="mei", supply="air")
    suffered = []
    for _ in range(2):
        scene.play("stress.damage", target="mei", amount=5)
        suffered.append(scene.settle(owing(scene)[MEI], "4").outcome.facts["malfunction"])
    assert suffered == [4, 5]
    assert stress(scene, MEI) == [None]
    with pytest.raises(BadInput, match="immobile"):
        scene.play("stress.skill", who="mei", skill="comtech")


ABOUT_MEI = [
    ("stress.skill", {"who": "mei", "skill": "comtech"}),
    ("stress.attack", {"who": "mei", "target": "otto", "weapon": "carbine", "full_auto": True}),
    ("stress.attack", {"who": "kofi", "target": "mei", "weapon": "pistol"}),
    ("stress.oppose", {"who": "ida", "skill": "wits", "defender": "mei", "defender_skill": "wits"}),
    ("stress.consume", {"who": "mei", "supply": "air"}),
    ("stress.signature-item", {"who": "mei"}),
    ("stress.change-stress", {"who": "mei,zoe", "cause": "fright", "times": 3}),
    ("stress.call-panic", {"who": "mei,zoe"}),
    ("stress.steady", {"who": "ida", "friend": "mei"}),
    ("stress.creature-attack", {"who": "widow", "target": "mei"}),
    ("stress.damage", {"target": "mei", "amount": 3}),
    ("stress.heal", {"target": "mei", "amount": 9}),
    ("stress.death-roll", {"who": "mei"}),
    ("stress.act-break", {"followed": "mei"}),
]


def all_that_the_room_learns(scene, seed):
    """Play at random, and note every line, question, refusal, chance, fact and owed roll."""
    dice, public, confided = random.Random(seed), [], []
    for _ in range(2 * len(ABOUT_MEI)):
        name, given = dice.choice(ABOUT_MEI)
        owed, answers = next(iter(scene.owed), None), []
        try:
            while True:
                now = scene.settle(owed, *answers) if owed else scene.play(name, *answers, **given)
                public.append((now.lines, now.question, now.asking, scene.owed))
                if now.outcome:
                    break
                answers.append(any_answer(now.question, dice))
        except BadInput as refusal:
            public.append(str(refusal))
            continue
        public.append((now.outcome.headline, now.outcome.tone, now.outcome.facts))
        confided += now.confided
    return public, confided


@pytest.mark.parametrize("seed", range(8))
def test_the_room_cannot_tell_a_secret_synthetic_from_a_human(seed):
    synthetic, human = Scene(), Scene()
    put(synthetic, MEI, strength=8, wits=8, health=8, max_health=8)
    put(human, MEI, strength=5, wits=5, health=5, synthetic=None, secret_synthetic=None)
    for name, given in (
        ABOUT_MEI[0],
        ABOUT_MEI[-2],
        ("stress.damage", {"target": MEI, "amount": 5}),
    ):
        chances = [odds(s.begin(name, **given), s.sheets, patience=60) for s in (synthetic, human)]
        assert chances[0] == chances[1]
    public, confided = all_that_the_room_learns(synthetic, seed)
    assert public == all_that_the_room_learns(human, seed)[0]
    assert any("Mei is synthetic" in line for line in confided)


def test_a_plot_point_is_one_more_success_but_cannot_undo_a_panic(scene):
    roll = {"who": "mei", "skill": "empathy"}
    put(scene, MEI, stress=4)
    assert not scene.play("stress.skill", "counts 0 0 1", "6", **roll).outcome.facts["success"]
    scene.play("stress.end-panic")
    saved = scene.play("stress.skill", "counts 0 0 0", "no", "yes", **roll)
    assert saved.outcome.facts["success"]
    assert scene.sheets["player/dee"]["plot_points"] == 0
    assert scene.play("stress.skill", "counts 0 0 0", "no", **roll).outcome


def test_a_plot_point_can_be_offered_for_a_stunt(tmp_path):
    scene = Scene(library_with(tmp_path, stress="offer_plot_point: always"))
    scene.play("stress.skill", "counts 1", "no", "yes", who="mei", skill="empathy")
    assert scene.sheets[MEI]["stunts"] == 1


def test_plot_points_stay_with_the_player_through_open_conflict_and_a_new_scenario(scene):
    for _ in range(3):
        told = scene.play("stress.act-break", followed="mei")
    assert "Mei's agenda: Leave with it." in told.confided
    assert "Mei" not in str(told.lines)
    scene.play("stress.conflict", who="mei", successor="kofi")
    assert not scene.sheets[MEI].get("npc")
    scene.settle(owing(scene)[MEI])
    assert scene.sheets[MEI]["npc"]
    assert scene.play("stress.act-break", new_scenario=True).outcome.facts["act"] == 1
    scene.play("stress.skill", "counts 0", "no", "yes", who="kofi", skill="wits")
    assert scene.sheets["player/dee"]["plot_points"] == 2


def test_campaign_play_has_experience_instead(scene):
    put(scene, "story/story", campaign=True)
    assert scene.play("stress.skill", "counts 0", "no", who="mei", skill="empathy").outcome
    with pytest.raises(BadInput, match="experience points, not plot points"):
        scene.play("stress.act-break", followed="mei")
    scene.play("stress.experience", who="mei,ida", points=3)
    with pytest.raises(BadInput, match="only 3 to spend"):
        scene.play("stress.experience", who="ida", points=-5)


def test_a_signature_item_works_once_an_act(scene):
    scene.play("stress.signature-item", who="zoe")
    with pytest.raises(BadInput, match="in this act"):
        scene.play("stress.signature-item", who="zoe")
    scene.play("stress.act-break")
    assert scene.play("stress.signature-item", who="zoe").outcome.facts["stress"] == 0


def test_menus_do_not_list_a_creature_until_it_is_seen(scene):
    attack = scene.library.procedure("stress.attack")
    target = attack.declared.parameters[1]
    assert WIDOW not in attack.offered(target, {"who": ZOE}, scene.sheets)
    scene.play("stress.creature-attack", "counts 0", who="widow", target="zoe", attack="special")
    assert WIDOW in attack.offered(target, {"who": ZOE}, scene.sheets)


@pytest.mark.parametrize(
    ("procedure", "given", "message"),
    [
        ("skill", {"who": "zoe", "skill": "comtek"}, "Did you mean 'comtech'"),
        ("skill", {"who": "zoe", "skill": "comtech", "gear": "pistol"}, "is for Ranged Combat"),
        ("skill", {"who": "widow", "skill": "comtech"}, "Unknown skill"),
        ("attack", {"who": "zoe", "target": "ida", "weapon": "pistol", "full_auto": 1}, "no full"),
        ("steady", {"who": "zoe", "friend": "ida"}, "not panicking"),
        ("stunt", {"who": "zoe", "stunt": "speed"}, "no spare 6"),
        ("conflict", {"who": "mei", "successor": "ida"}, "not free"),
    ],
)
def test_what_cannot_be_done_says_why(scene, procedure, given, message):
    with pytest.raises(BadInput, match=message):
        scene.play(f"stress.{procedure}", **given)


FROST = """
system: stress
attributes:
  Brawn: [Hauling, Brawling]
  Agility: [Hiihto ja Sähkötyöt]
  Heart: [Rallying]
uses: {health: Brawn, death_roll: Hauling, unarmed: Brawling, steady: Heart, creatures: [Brawling]}
samples:
  character:
    Aino: {Brawn: 2, Agility: 1, Hauling: 1, Brawling: 3, Hiihto ja Sähkötyöt: 2}
    Urho: {Brawn: 4}
"""


def test_a_game_file_brings_its_own_attributes_and_skills(tmp_path):
    scene = Scene(library_with(tmp_path, frost=FROST))
    skiing = scene.play("frost.skill", who="aino", skill="hiihto ja sähkötyöt")
    assert skiing.lines[0] == "Aino: Agility 1, Hiihto ja Sähkötyöt 2"
    assert scene.play("frost.attack", who="aino", target="urho", weapon="unarmed").lines[0] == (
        "Aino: Brawn 2, Brawling 3"
    )
    assert scene.play("frost.death-roll", who="aino").lines[0] == "Aino: Brawn 2, Hauling 1"
    scene.play("frost.damage", target="urho", amount=1)
    assert scene.sheets["character/urho"]["health"] == 3
    assert scene.library.fields["character"]["hauling"][1].label == "Hauling"
    attack = scene.library.procedure("frost.attack")
    assert list(attack.offered(attack.declared.parameters[2], {}, scene.sheets)) == ["unarmed"]
    people = attack.offered(attack.declared.parameters[0], {}, scene.sheets)
    assert list(people.values()) == ["Aino", "Urho"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[Rallying]", "[hauling]", "a field 'hauling' already"),
        ("[Rallying]", "[Stress]", "a field 'Stress' already"),
        ("[Rallying]", "['?']", "needs a letter"),
        ("health: Brawn, ", "", "uses: health: .*strength"),
        ("health: Brawn", "health: Hauling", "uses: health: .*hauling"),
        ("  Agility:", "  Speed:", "panic: 8: .*agility"),
    ],
)
def test_attributes_that_the_rules_cannot_use_are_refused(tmp_path, old, new, problem):
    with pytest.raises(BadInput, match=problem):
        library_with(tmp_path, frost=FROST.replace(old, new)).game("frost")


def test_only_a_broken_human_rolls_a_critical_injury_and_it_is_not_owed_by_default():
    scene = Scene()
    with pytest.raises(BadInput, match="Only a broken"):
        scene.play("stress.critical-injury", who="zoe")
    scene.play("stress.damage", target="zoe", amount=9)
    assert not scene.owed
    assert scene.play("stress.critical-injury", "1 2", who="zoe").outcome.facts["total"] == 3
    scene.play("stress.critical-injury", "4 4", who="zoe")
    assert scene.sheets[ZOE]["critical_injuries"] == "Badly bruised; Torn knee, can only limp"


@pytest.mark.parametrize("who", [ZOE, MEI])
def test_breaking_can_owe_a_roll_on_the_referees_table_even_of_a_posing_synthetic(tmp_path, who):
    own = "injure_when_broken: on\ncritical_injuries: {dice: d6, rows: {1-5: Cut, 6: Lost an ear}}"
    scene = Scene(library_with(tmp_path, stress=own))
    scene.play("stress.damage", target=who, amount=9)
    (owed,) = scene.owed
    assert scene.settle(owed, "6").outcome.headline == "Lost an ear"
