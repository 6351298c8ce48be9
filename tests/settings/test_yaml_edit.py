"""Editing a configuration changes the values that were asked for, and nothing else."""

import pytest

from rules.yamlfile import YamlFile
from station.app.config import Config
from station.app.settings.yaml_edit import edited
from tests.needs import ROOT


def values_in(text):
    return YamlFile("", text).load(Config).model_dump(mode="json", exclude_unset=True)


def with_(text, **changes):
    before = values_in(text)
    after = {key: value for key, value in (before | changes).items() if value is not None}
    return edited(text, before, after)


@pytest.mark.parametrize("path", sorted(ROOT.glob("hardware/builds/*/station.yaml")), ids=str)
def test_a_builds_file_keeps_every_other_line_and_every_comment(path):
    text = path.read_text()
    renamed = zip(text.splitlines(), with_(text, name="Zoë").splitlines(), strict=True)
    assert [new.split()[:2] for old, new in renamed if old != new] == [["name:", "Zoë"]]
    comments = [line[line.index("# ") :] for line in text.splitlines() if "# " in line]
    for key in values_in(text):
        without = with_(text, **{key: None})
        assert key not in values_in(without)
        assert [comment for comment in comments if comment not in without] == []


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        ("Just-Throw: true  # hm\n", {"just_throw": False}, "Just-Throw: false # hm\n"),
        ("# nothing yet\n", {"name": "a"}, "# nothing yet\nname: a\n"),
        ("eink:\noled: true\n", {"eink": {"rotation": 90}}, "eink:\n  rotation: 90\noled: true\n"),
        (
            "eink:\n  cs: 8\n\n# The door\npulse: {pin: 19}\n",
            {"eink": {"cs": 8, "rotation": 90}},
            "eink:\n  cs: 8\n  rotation: 90\n\n# The door\npulse: {pin: 19}\n",
        ),
        (
            "menu:\n  - beads  # ours\n  - stress\n",
            {"menu": [{"play": "beads"}, "dice"]},
            "menu:\n  - beads  # ours\n  - dice\n",
        ),
    ],
)
def test_what_is_written(text, changes, expected):
    assert with_(text, **changes) == expected


@pytest.mark.parametrize(
    "word", ["1e3", "010", "no", "Null", "1_000", "0x1F", "2026-01-01", "1:30"]
)
def test_a_bare_password_is_not_taken_for_something_else(word):
    text = f"mqtt: {{username: a, password: {word}}}\n"
    assert with_(text, name="b") == f"{text}name: b\n"


@pytest.mark.parametrize("name", ["true", "12", "1.50", "null", "a: b", "#1", "*x", "a\nb", "🎲"])
def test_any_text_comes_back_as_it_was_typed(name):
    assert values_in(with_("name: a\n", name=name))["name"] == name


def test_a_short_form_is_written_out_whole():
    buttons = values_in("buttons:\n")["buttons"] | {"ok": 19}
    assert values_in(with_("buttons:\n", buttons=buttons))["buttons"] == buttons
    assert values_in(with_("buttons: {'#': 5}\n", buttons={"ok": 6}))["buttons"] == {"ok": 6}


def test_a_pin_can_be_set_to_none():
    assert values_in(with_("eink: {pwr: 18}\n", eink={"pwr": None}))["eink"] == {"pwr": None}
