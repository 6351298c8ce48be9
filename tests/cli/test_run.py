"""`run` and `export` as whole processes."""

import json

import pytest

from rules.errors import BadInput
from simulation.process import Running, dicestation
from station.app.config import load_config


def test_a_killed_station_comes_back_at_the_same_question_and_exports_while_it_runs(tmp_path):
    with Running(tmp_path) as station:
        station.begin("stress.roll", base=2, stress=1)
        station.answer("2 3 | 4")
        question = station.answer("yes")["question"]
    with Running(tmp_path) as station:
        assert station.state()["question"] == question
        station.answer("6 2 | 3 1")
        outcome = station.answer("3")["outcome"]
        assert outcome.items() >= {"successes": 1, "stress": 2, "panic": 5}.items()
        station.begin("beads.test", skill=0)
        station.web.post("/api/undo", json={})

        lines = dicestation("export", "--data", tmp_path, "--json").stdout.splitlines()
        first, second = map(json.loads, lines)
        assert first == {
            "id": first["id"],
            "station": "Dice Station",
            "procedure": "stress.roll",
            "given": {"base": 2, "stress": 1},
            "outcome": outcome,
            "voided": False,
        }
        assert second["voided"]

        twin = dicestation("run", "--data", tmp_path, "--port", 0)
        assert (twin.returncode, twin.stderr.count("\n")) == (2, 1)
        with station.web.stream("GET", "/api/events"):
            station.process.terminate()
            assert station.process.wait() == 0


def test_export_of_a_folder_with_no_journal_says_so(tmp_path):
    done = dicestation("export", "--data", tmp_path)
    assert done.returncode == 2
    assert "There is no journal" in done.stderr


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name: a\nserail: {port: x}", "line 2: Unknown key 'serail'. Did you mean 'serial'?"),
        ("web:\n  host: a\n  prot: 1", "line 3: Unknown key 'prot'. Did you mean 'port'?"),
        ("name: a\nname: b", "line 2: the key 'name' appears twice"),
        ("menu:\n  - beads\n  - stress.skil", "line 3: Unknown procedure 'stress.skil'"),
        ("menu:\n  - {play: beads.test, given: {skil: 1}}", "line 2: Unknown argument"),
    ],
)
def test_a_mistake_in_the_configuration_is_named_with_its_line(tmp_path, text, complaint):
    path = tmp_path / "station.yaml"
    path.write_text(text)
    with pytest.raises(BadInput) as refusal:
        load_config(path)
    assert str(refusal.value).startswith(f"{path}, {complaint}")


def test_an_accented_name_is_printed_in_any_locale():
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    play = "play", "beads.check", "lead=zoe", "skill=body", "--answer", "navy navy navy"
    assert "Zoë drew no red" in dicestation(*play, env=plain, encoding="utf-8").stdout
