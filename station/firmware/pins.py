"""Where each part is wired on the Pico, as GP numbers. The wiring diagrams are tested against this.

Which parts are fitted is set in the station's configuration, so every board gets the same files.
"""

KEYPAD_ROWS = (6, 7, 8, 9)
KEYPAD_COLUMNS = (10, 11, 12)
KEYPAD_KEYS = ("123", "456", "789", "*0#")

BUTTONS = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
"""Where a button to ground may go. A keypad leaves the last three."""

RING = 22

CHUTE_I2C = 0
CHUTE_SDA = 4
CHUTE_SCL = 5
CHUTE_LAMP = 26

BADGE_SPI = 0
BADGE_MISO = 16
BADGE_CS = 17
BADGE_SCK = 18
BADGE_MOSI = 19
BADGE_RESET = 20
