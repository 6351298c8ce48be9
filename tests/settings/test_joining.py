"""A second box takes the first's games and settings by one code."""

from ipaddress import IPv4Address

import pytest

from rules.errors import BadInput
from rules.library import GameLibrary
from station.app.settings.join_code import JoinCode
from station.sharing.sync_status import SyncStatus
from tests.bench import until
from tests.sharing.mosquitto import Mosquitto

HEIST = "system: dice\nrolls:\n  move: {formula: 2d6}  # Ours\n"
PYTHON = "from rules import Game\ngame = Game('Mine')\n"
CODE = JoinCode(IPv4Address("127.0.0.1"), 8080, 123456789)


def with_games(folder, **files):
    (folder / "games").mkdir(parents=True)
    for name, text in files.items():
        (folder / "games" / name.replace("_", ".")).write_text(text)


def test_a_code_is_read_however_it_is_typed_but_not_with_a_slip():
    assert JoinCode.read(f" {CODE} ".lower().replace("-", " ").replace("0", "O")) == CODE
    letters = str(CODE).replace("-", "")
    for place, letter in enumerate(letters):
        with pytest.raises(BadInput, match="slip"):
            JoinCode.read(letters[:place] + "AB"[letter == "A"] + letters[place + 1 :])
    with pytest.raises(BadInput, match="20 letters"):
        JoinCode.read(letters[1:])


def test_a_second_box_joins_and_keeps_what_is_its_own(start, tmp_path):
    with_games(tmp_path / "one", heist_yaml=HEIST, mine_py=PYTHON, mine_yaml="title: Mine\n")
    with_games(tmp_path / "two", old_yaml=HEIST)
    with Mosquitto(tmp_path / "broker") as broker:
        mqtt = f"mqtt: {{port: {broker.port}, event: spring, username: u, password: hunter22}}"
        first = start(f"name: one\nmenu: [heist, mine]\nworkstation: true\n{mqtt}\n", "one")
        first.post("/api/look", json={"theme": "terminal"})
        second = start("# The second box\nname: station\ngpio: {debounce_ms: 5}\n", "two")
        assert first.get("/api/settings/event-copy").status_code == 403, "Not even with the PIN."

        code = first.post("/api/settings/invitation", json={"open": True}).json()["code"]
        body = {"code": code, "name": "two", "seen": second.get("/api/settings").json()["seen"]}
        assert "own name" in second.post("/api/settings/join", json=body | {"name": "One"}).text
        preview = second.post("/api/settings/join/preview", json=body)
        assert "hunter22" not in preview.text
        assert (
            preview.json().items()
            >= {
                "files_taken": ["heist.yaml"],
                "files_removed": ["old.yaml"],
                "python_missing": ["mine.py"],
            }.items()
        )
        assert second.post("/api/settings/join", json=body).json() == {"restarting": True}

        second = start(folder="two", path=tmp_path / "two.yaml")
        config = second.station.config
        assert (config.name, config.gpio.debounce_ms) == ("two", 5)
        assert (config.workstation, config.look.theme) == (True, "terminal")
        assert [line.play for line in config.menu] == ["heist"]
        assert config.mqtt == first.station.config.mqtt
        assert (tmp_path / "two.yaml").read_text().startswith("# The second box\n")
        assert GameLibrary(tmp_path / "two/games").data["own"] == {"heist": HEIST}
        assert (tmp_path / "two/earlier-games/old.yaml").exists()
        until(lambda: second.station.services.get(SyncStatus).peers)

        first.post("/api/settings/invitation", json={"open": False})
        assert "has ended" in second.post("/api/settings/join/preview", json=body).text
