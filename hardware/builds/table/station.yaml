# A game table. On the card this is dicestation/station.yaml, which any laptop can edit.
# Pins have their GPIO numbers, as in the wiring diagram. Put # before a part that you left out.
name: table
samples: true  # A sample crew, to try the box with. Make it false for a real event.
just_throw: true  # Dice thrown with no press are read, and shown with their total.
quick_keys: true  # No press only confirms, and * takes the last one back.
menu:
  - {play: stress.skill, quick: true}  # A line for each character.
  - stress
  - courage
  - colony
  - beads
web: {host: 0.0.0.0, port: 8080}  # Any phone on the same network can reach it.

keypad: {rows: [4, 5, 6, 7], columns: [22, 23, 27]}
eink: {panel: 4.2-v2, cs: 8, dc: 25, rst: 17, busy: 24, pwr: 18}
matrix: {cs: 16, modules: 4, brightness: 30}  # The power budget allows for 30.
camera: {source: pi, width: 1920, height: 1080}  # Any smaller, and this camera crops the tray.
lights: {ready: 13, alert: 26}
buzzer: {pin: 12, mute: false}

# The Pico, which is found on any USB port.
serial:
  ring: 24
  ring_brightness: 30  # More would ask too much of the USB port.
