"""Start the station from the two files on the card's boot partition, which anyone may have edited.

A file that cannot be used never stops the box or locks the referee out: the last copy that worked
stands in for it, the displays show a fault, and the reason is left for `report.sh` to put on the
card. Without --run, the files are only checked and copied.
"""

import argparse
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from station.cli.collector import uncollected

with uncollected():
    from rules.errors import BadInput
    from rules.yamlfile import YamlFile
    from station.app.config import load_config
    from station.app.settings.config_file import SPARES
    from station.app.systemd import CARD_PROBLEM
    from station.disk import make_folder, write_whole
    from station.errors import without_folder


def read_pin(path: Path) -> str:
    pin = YamlFile.read(path).text.strip().replace(" ", "")
    if not re.fullmatch(r"[0-9]{4,16}", pin):
        raise BadInput(f"{path} must hold 4 to 16 digits on one line, and nothing else.")
    return pin


def check_config(path: Path, data: Path) -> None:
    # A pulled plug can leave a file empty, and an empty configuration has no keys or displays.
    if not YamlFile.read(path).top_level():
        raise BadInput(f"{path} is empty.")
    load_config(path, data / "games")


def usable(path: Path, spares: Path, check: Callable[[Path], object]) -> tuple[Path | None, str]:
    """The file or else its spare, if either passes `check`, and what is wrong with the file."""
    spare = spares / path.name
    try:
        check(path)
    except BadInput as problem:
        reason = without_folder(str(problem), path.parent)
        with suppress(BadInput):
            check(spare)
            return spare, f"{reason}\nThe last {path.name} that worked is in use instead."
        return None, reason
    with suppress(OSError):  # A full card is no reason not to start.
        _keep_spare(path, spare)
    return path, ""


def _keep_spare(path: Path, spare: Path) -> None:
    if spare.exists() and spare.read_bytes() == path.read_bytes():
        return
    make_folder(spare.parent, 0o700)
    write_whole(spare, path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--run", action="store_true")
    given = parser.parse_args()
    card, data, spares = given.card, given.data, given.data / SPARES

    config, config_problem = usable(card / "station.yaml", spares, partial(check_config, data=data))
    pin, pin_problem = usable(card / "pin.txt", spares, read_pin)
    if problems := f"{config_problem}\n{pin_problem}".strip():
        print(problems, file=sys.stderr, flush=True)
    if not given.run:
        return

    if problems:
        Path("problem.txt").write_text(f"{problems}\n", encoding="utf-8")
        # Players see faults, and a reason may quote a password, so this only names the file.
        spoilt = "station.yaml" if config_problem else "pin.txt"
        os.environ[CARD_PROBLEM] = f"{spoilt} was not used. See problem.txt on the card."
    if config is None:
        sys.exit(2)
    if pin:
        os.environ["DICESTATION_PIN"] = read_pin(pin)

    # In this process, since a Zero would take seconds to import everything again.
    from station.cli.main import main as dicestation

    sys.argv = ["dicestation", "run", "--config", str(config), "--data", str(data)]
    dicestation()


if __name__ == "__main__":
    main()
