"""`dicestation flash`, with a folder for the Pico. `make emulate` runs the real mpremote."""

import shutil
import subprocess
from contextlib import closing

import pytest

from rules.errors import BadInput
from station.devices.serial_port import flashing, port
from tests.needs import program


@pytest.fixture
def blank(board, monkeypatch):
    """A board with MicroPython, and none of our files. It lists the commands that it is given."""
    shutil.rmtree(board.folder)
    board.folder.mkdir()
    board.commands, run = [], subprocess.run

    def mpremote(command, **_):
        words = [word for word in command[command.index("connect") + 2 :] if word != "+"]
        while words:
            board.commands.append(verb := words.pop(0))
            board.power_off()
            if verb == "exec":
                run([program("micropython"), "-c", words.pop(0)], cwd=board.folder, check=True)
            elif verb == "cp":
                shutil.copy(words.pop(0), board.folder / words.pop(0).removeprefix(":"))
            elif (board.folder / "firmware").exists():
                board.power_on()

    monkeypatch.setattr(subprocess, "run", mpremote)
    monkeypatch.setattr(flashing, "RESET_SECONDS", 0)
    return board


def test_it_resets_first_keeps_a_strangers_program_and_can_be_run_again(blank, cable):
    (blank.folder / "main.py").write_text("print('my own prop')")
    for _ in range(2):
        said = []
        flashing.flash(str(cable.path), said.append)
        assert said[-1].startswith("The firmware is on, and greets.")
    assert blank.commands[:2] == ["reset", "exec"]
    assert (blank.folder / "main.py.old").read_text() == "print('my own prop')"


def test_firmware_that_does_not_start_is_not_called_done(blank, cable, monkeypatch):
    all_but_one = {place: path for place, path in flashing.files().items() if "ring" not in place}
    monkeypatch.setattr(flashing, "files", lambda: all_but_one)
    monkeypatch.setattr(flashing, "RETURN_SECONDS", 0.5)
    with pytest.raises(BadInput, match="does not greet"):
        flashing.flash(str(cable.path), print)


def test_a_board_that_resets_instead_of_greeting_is_not_called_unplugged(cable):
    with closing(port.Port(str(cable.path))) as opened:
        cable.pull_out()
        with pytest.raises(BadInput, match=r"does not greet.*MicroPython"):
            flashing._await_greeting(opened)


def test_it_says_why_it_cannot_begin(cable, monkeypatch):
    monkeypatch.setattr(port, "comports", list)
    with pytest.raises(BadInput, match=r"No Pico found.*hold BOOTSEL"):
        flashing.flash("auto", print)
    with closing(port.Port(str(cable.path))), pytest.raises(BadInput, match="Stop the station"):
        flashing.flash(str(cable.path), print)
