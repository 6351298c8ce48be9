# A starter. On the card this is dicestation/station.yaml, which any laptop can edit.
# Put # before a part that you left out.
name: starter
samples: true  # A sample crew, to try the box with. Make it false for a real event.
just_throw: true  # Dice thrown with no press are read, and shown with their total.
web: {host: 0.0.0.0, port: 8080}  # Any phone on the same network can reach it.

usb_keys: true  # Number pads and badge readers, on any USB port.
eink: {panel: 2.13-v4, rotation: 0}  # Make it 180 if the words are upside down.
camera: {source: 0, width: 1280, height: 720}
