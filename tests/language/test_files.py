"""An organiser's own file, and stations that differ in language."""

import json

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from rules.phrases import _, plural, stored_wording, with_wording
from station.app.config import load_config
from station.app.language_folder import LanguageFolder
from station.language.files import TEMPLATE, read_language
from station.play.corrections import carry_out, correcting, forcing
from station.slow import finish
from station.store.checking import as_row, checked
from station.view.public_view import closed_roll_view
from station.web.view_json import ViewJson
from tests.bench import controller_in, press

WINS = _("{who} wins", who="Otto")


def language_from(folder, text, name="en.po"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_language(name.partition(".")[0], folder)


def beads(count):
    return plural("{count} bead", "{count} beads", count)


def speaking(code, folder, **options):
    controller = controller_in(folder / code, name=code, **options)
    controller.language = read_language(code)
    return controller


def shown(controller):
    return ViewJson.of(controller.view())


def share(source, target):
    journal = source.clerk.journal
    rows = json.loads(json.dumps([as_row(each) for each in journal.written_by(journal.writer, 0)]))
    target.clerk.accept(r for r in map(checked, rows) if not target.clerk.journal.find(r.id))


def test_one_line_rewords_english_or_a_shipped_language(tmp_path):
    entry = '\ufeffmsgid "{who} wins"\r\n  msgstr "Vive {who} ! %s"\r\n'
    assert language_from(tmp_path, entry).say(WINS) == "Vive Otto ! %s"
    french = language_from(tmp_path, entry, "fr.po")
    assert french.say(WINS) == "Vive Otto ! %s"
    assert [french.say(beads(n)) for n in (0, 1, 2)] == ["0 perle", "1 perle", "2 perles"]
    assert read_language("de_AT", tmp_path).say(beads(0)) == "0 Perlen"


def test_a_new_language_has_its_own_plurals_and_falls_back_on_english(tmp_path):
    forms = "".join(f'msgstr[{n}] "{{count}} koral{e}"\n' for n, e in enumerate(["", "e", "i"]))
    entry = f'msgid "{{count}} bead"\nmsgid_plural "{{count}} beads"\n{forms}'
    polish = language_from(tmp_path, entry, "pl.po")
    said = [polish.say(beads(n)) for n in (1, 2, 5, 1022)]
    assert said == ["1 koral", "2 korale", "5 korali", "1022 korale"]
    assert polish.say(WINS) == "Otto wins"
    assert language_from(tmp_path, TEMPLATE.read_bytes(), "pirate.po").lines == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('msgid "{who} wins"\nmsgstr "{wer} siegt"', r"Line 1: '\{wer\}' is not .* only \{who\}"),
        ('msgid "{who} wins"\nmsgstr "{who.__class__}"', "is not a placeholder"),
        ('msgid "{who} wins"\nmsgstr "{who:>999999999}"', "is not a placeholder"),
        ('msgid "Success"\nmsgstr "Hurra {"', "This line has none"),
        ('msgid "Success"\nmsgstr Hurra', "Line 2 must be"),
        ('msgid "Success"\nmsgstr “Hurra”', "straight quotes"),
        ('msgid "success!"\nmsgstr "Hurra"', 'Did you mean "Success"'),
        ('msgid "Success"\nmsgstr "A"\n\nmsgid "Success"\nmsgstr "B"', "Line 4 repeats line 1"),
        ('msgstr "Hurra"', "Line 1 must start with msgid"),
        (f'msgid "Success"\nmsgstr "{"a" * 301}"', "1 to 300 characters"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"', "Plural-Forms"),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();\\n"', "Plural-Forms"),
        ('msgid "Success"\nmsgstr "Glück"'.encode("cp1252"), "Save it as UTF-8"),
        ("#" * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"^en.po: .*{message}"):
        language_from(tmp_path, text)


def test_a_saved_file_counts_at_once_and_a_bad_one_leaves_play_going(tmp_path):
    controller, file = controller_in(tmp_path), tmp_path / "languages" / "de.po"
    controller.on_tick.append(LanguageFolder("de", file.parent, controller).watch)
    assert shown(controller).page.title == "Bereit"
    file.parent.mkdir()
    for words, faults in ("Klar", []), ("Klar {schiff}", ["language"]):
        file.write_text(f'msgid "Ready"\nmsgstr "{words}"', encoding="utf-8")
        controller.clerk.clock.skip(2)
        controller.tick()
        view = shown(controller)
        assert (view.page.title, [fault.part for fault in view.faults]) == ("Klar", faults)


def test_the_configuration_names_a_language_that_there_is(tmp_path):
    path = tmp_path / "station.yaml"
    path.write_text("language: DE-at", encoding="utf-8")
    assert load_config(path, tmp_path / "games").language == "de_AT"
    path.write_text("language: German", encoding="utf-8")
    with pytest.raises(BadInput, match=r"line 1.*no language 'german'. Choose one of en, de, fr"):
        load_config(path, tmp_path / "games")


def test_a_language_changes_nothing_but_what_is_shown(tmp_path):
    ends = {}
    for code in "en", "de", "fr":
        controller = speaking(code, tmp_path)
        controller.clerk.begin("beads.duel", {"who": "zoe", "opponent": "otto"}, referee=True)
        assert shown(controller).question.colours == ("red", "navy")
        press(controller, "0#1#")
        view, body = shown(controller), controller.clerk.public_closing.result
        ends[view.result.headline] = (
            view.outcome,
            body.headline,
            body.lines,
            controller.clerk.sheets,
        )
    assert list(ends) == ["Zoë wins", "Zoë gewinnt", "Zoë gagne"]
    assert ends["Zoë wins"] == ends["Zoë gewinnt"] == ends["Zoë gagne"]


def test_each_station_shows_and_corrects_anothers_rolls_in_its_own_language(tmp_path):
    german, french = speaking("de", tmp_path), speaking("fr", tmp_path)
    german.clerk.begin("beads.duel", {"who": "zoe", "opponent": "otto"}, referee=True)
    press(german, "0#0#")
    share(german, french)
    assert [owed.label for owed in shown(french).owed] == ["Duel : Zoë – Otto"]  # noqa: RUF001
    theirs = french.clerk.journal.record(german.clerk.public_closing.record.id)
    roll = french.language.translated(closed_roll_view(theirs.body))
    assert (roll.result.headline, roll.lines[0]) == ("Tirez encore", "Zoë : Corps 3 : tirez 3")

    finish(
        carry_out(
            french.clerk, finish(correcting(french.clerk, theirs.id, 1, "red navy navy navy", ""))
        )
    )
    share(french, german)
    assert shown(german).result.headline == "Zoë gewinnt"
    corrected = french.clerk.journal.history().standing_version(theirs.id)
    finish(carry_out(german.clerk, finish(forcing(german.clerk, corrected, "Otto wins", "Fair"))))
    view = shown(german)
    assert (view.result.headline, view.lines[-1]) == (
        "Otto gewinnt",
        "Von der Spielleitung entschieden",
    )
    share(german, french)
    assert german.clerk.sheets == french.clerk.sheets


def test_users_own_words_are_never_translated(tmp_path):
    controller = speaking("de", tmp_path)
    job = {"name": "Duel", "skill": "Body", "description": "Act as you like", "success_text": "{0}"}
    who = {"name": "Dead", "body": 1, "mettle": 1}
    made = [Effect("create", "job/duel", value=job), Effect("create", "character/dead", value=who)]
    controller.clerk.edit(made, "Test")
    controller.clerk.begin("beads.work", {"lead": "dead", "job": "duel"}, referee=True)
    press(controller, "0#")
    lines = "Dead: Körper 1: zieh 1 (80%)", "Act as you like", "Dead zog kein Rot", "{0}"
    assert shown(controller).lines == lines


def test_a_retimed_job_gives_its_new_length_in_the_stations_language(tmp_path):
    controller = speaking("de", tmp_path)
    controller.clerk.begin("beads.work", {"lead": "otto", "job": "patch the hull"}, referee=True)
    controller.clerk.edit([Effect("set", controller.view().owed[0].id, "seconds", 60)], "Test")
    assert shown(controller).page.text[0] == "Patch the hull: 1 Minute"


def test_a_stored_wording_that_does_not_fit_its_text_is_passed_over():
    german, bomb = read_language("de"), "x"
    for _level in range(40):
        bomb = ["{a}" * 1000, {"a": bomb}]
    assert german.say(with_wording(["Otto wins"], stored_wording([WINS]))[0]) == "Otto gewinnt"
    for wording in stored_wording([_("Success")]), "[", "7", "[" * 9999, 7, json.dumps([bomb]):
        assert german.say(with_wording(["Otto wins"], wording)[0]) == "Otto wins"


def test_refusals_and_the_stations_own_reasons_are_translated(tmp_path):
    controller = speaking("de", tmp_path)
    controller.clerk.begin("beads.scare", {"who": "otto", "horror": 1}, referee=True)
    scare = controller.clerk.public_closing.record.id
    controller.clerk.take(controller.view().owed[0].id, referee=False)
    controller.answer("rot navy navy", "keys")
    assert shown(controller).notice.startswith("Perlenfarbe 'rot' ist unbekannt.")
    controller.clerk.undo(scare)
    view = shown(controller)
    assert (view.title, view.result.headline) == ("Grauen trotzen", "Abgebrochen")
    assert view.lines == ("Sie ist nicht mehr offen.",)
