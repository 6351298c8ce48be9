# A booth. On the card this is dicestation/station.yaml, which any laptop can edit.
# Pins have their GPIO numbers, as in the wiring diagram. Put # before a part that you left out.
name: booth
booth: {walk_off: 30}  # Add a `title` and `scenes` to write your own.
web: {host: 0.0.0.0, port: 8080}  # Any phone on the same network can reach it.

buttons: {yes: 17, no: 24}
keypad: {rows: [4, 5, 6, 7], columns: [22, 23, 27]}  # On the back, for the staff.
matrix: {cs: 16, modules: 4, brightness: 30}  # The power budget allows for 30.
# Any smaller, and this camera crops the tray. `early` keeps a throw made before the press.
camera: {source: pi, width: 1920, height: 1080, early: 15}
lights: {ready: 13, alert: 26}
buzzer: {pin: 12, mute: false}

# The Pico, which is found on any USB port.
serial:
  ring: 24
  ring_brightness: 30  # More would ask too much of the USB port.
