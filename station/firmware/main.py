"""Dice Station firmware. This file goes at the top of the board, where MicroPython starts it."""

import sys
import time

import machine

try:
    from firmware.board import Board

    Board().run()
except Exception as error:
    sys.print_exception(error)
    time.sleep(3)  # Long enough for `dicestation flash` to break in and mend it.
    machine.reset()
