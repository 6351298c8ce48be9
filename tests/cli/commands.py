"""The `dicestation` command as a shell would run it, without the cost of a new interpreter."""

import io
import json
import os
import shlex
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from station.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def refusal(self):
        assert self.status == 2
        return self.err


class Keyboard(io.StringIO):
    def isatty(self):
        return bool(self.getvalue())


def dicestation(line, typed=""):
    """With `typed`, standard input is a terminal."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("sys.argv", ["dicestation", *shlex.split(line.replace(os.sep, "/"))]),
        patch("sys.stdin", Keyboard(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code or 0, out.getvalue(), err.getvalue())
