# What the builds' wiring.yml files are made from. WireViz reads this in front of each of them.
# A part is named after its heading in station.yaml, and its pins after that heading's keys, which
# is how the tests hold the two together.
options:
  fontname: DejaVu Sans
  color_mode: full
  bgcolor_cable: "#f4f4f4"
  bgcolor_bundle: "#f4f4f4"

parts:
  - &pi
    bgcolor_title: "#f7c6d0"
    show_pincount: false
    hide_disconnected_pins: true
    notes: Numbers are places on the header.
    pinlabels: [
      3V3, 5V, GPIO2, 5V, GPIO3, GND, GPIO4, GPIO14, GND, GPIO15,
      GPIO17, GPIO18, GPIO27, GND, GPIO22, GPIO23, 3V3, GPIO24, GPIO10, GND,
      GPIO9, GPIO25, GPIO11, GPIO8, GND, GPIO7, GPIO0, GPIO1, GPIO5, GND,
      GPIO6, GPIO12, GPIO13, GND, GPIO19, GPIO16, GPIO26, GPIO20, GND, GPIO21]
  - &pico
    type: Raspberry Pi Pico
    bgcolor_title: "#c8ecd0"
    show_pincount: false
    hide_disconnected_pins: true
    notes: Its USB lead goes to the Pi.
    pinlabels: [
      GP0, GP1, GND, GP2, GP3, GP4, GP5, GND, GP6, GP7,
      GP8, GP9, GND, GP10, GP11, GP12, GP13, GND, GP14, GP15,
      GP16, GP17, GND, GP18, GP19, GP20, GP21, GND, GP22, RUN,
      GP26, GP27, AGND, GP28, VREF, 3V3, 3V3_EN, GND, VSYS, VBUS]
  - &shifter
    type: 74AHCT125
    bgcolor_title: "#fdf0c0"
    show_pincount: false
    hide_disconnected_pins: true
    notes: |-
      Join pins 1, 4, 10 and 13, and
      any unused A pin, to GND.
      100 nF from VCC to GND.
    pinlabels: [1OE, 1A, 1Y, 2OE, 2A, 2Y, GND, 3Y, 3A, 3OE, 4Y, 4A, 4OE, VCC]

  - &part
    bgcolor_title: "#d3e5f8"
    show_pincount: false
  - &keypad
    <<: *part
    type: 3x4 membrane keypad
    pinlabels: [ROW1, ROW2, ROW3, ROW4, COLUMN1, COLUMN2, COLUMN3]
    notes: Pin 1 is on the left, keys facing you.
  # Makers put the rest of these in different orders, so their pins have names and no numbers.
  - &eink
    <<: *part
    type: Waveshare 4.2" V2
    pins: [VCC, GND, DIN, CLK, CS, DC, RST, BUSY, PWR]
    notes: Many have no PWR wire.
  - &matrix
    <<: *part
    type: MAX7219, four in one
    pins: [VCC, GND, DIN, CS, CLK]
  - &lights
    <<: *part
    type: Green and red LEDs
    pins: [READY, ALERT, GND]
    notes: |-
      330 Ω to each long leg.
      Short legs to GND.
  - &buzzer
    <<: *part
    type: Active buzzer module
    pins: [VCC, PIN, GND]
    notes: PIN is marked I/O.
  - &ring
    <<: *part
    type: WS2812 ring, 24 LEDs
    pins: [VCC, GND, DIN]
    notes: |-
      330 Ω in line at DIN.
      No capacitor: this is USB power.
  - &chute
    <<: *part
    type: TCS34725 colour sensor
    pins: [SDA, SCL, GND, LAMP, VCC]
    notes: LAMP is marked LED, and VCC is VIN.
  - &badge
    <<: *part
    type: RC522 badge reader
    pins: [CS, SCK, MOSI, MISO, GND, RESET, VCC]
    notes: CS is marked SDA. 3.3 V only.

  - &wires
    category: bundle
    show_name: false
    show_wirecount: false
    show_wirenumbers: false

