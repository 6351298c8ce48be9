"""Where the `dicestation` command starts."""

import os
import sys

from station.cli.collector import uncollected


def launch() -> None:
    # Or pydantic reads the metadata of every installed package, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    with uncollected():
        from station.cli.main import main

    # Names and exports hold any letter, whatever locale a service or a script has left us.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    main()
