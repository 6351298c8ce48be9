name: medbay
language: de
look: {theme: deep-sea, event: Spring run, sound: true}
quick_keys: true
just_throw: true
menu: [caper, {play: stress.skill, quick: true}]
usb_keys: {gap_ms: 60}
outputs: {hatch: {pin: 19, seconds: 5}, klaxon: 20}
pixels: {low_battery: 20}
camera: {source: pi}
