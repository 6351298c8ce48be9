"""MicroPython for a Raspberry Pi Pico on USB serial. It runs keys, sensors and LEDs.

`dicestation flash` copies this folder to the top of the board, so its modules import each other as
`firmware`, not as `station.firmware`.

`pins` and `frames` touch no hardware and run on any Python: the station imports them too, so the
two ends cannot disagree about the wiring or the spelling of a frame.
"""
