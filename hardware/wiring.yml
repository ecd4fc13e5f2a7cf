# A WireViz harness. A test holds it to the default settings and to the firmware's pins.
connectors:
  Pi:
    type: Raspberry Pi 4 or 5
    subtype: 40-pin header
    notes: The Nano, the lamp and any speaker plug into USB
    pins: [1, 3, 5, 9, 11, 13, 14, 15, 17, 29, 31, 33, 37, 39]
    pinlabels: [3V3, GPIO2, GPIO3, GND, GPIO17, GPIO27, GND, GPIO22, 3V3, GPIO5, GPIO6, GPIO13, GPIO26, GND]
    show_pincount: false
  OLED:
    type: 128x64, the four-pin I2C kind
    pinlabels: [VCC, SDA, SCL, GND]
  Knob:
    type: KY-040
    pinlabels: [CLK, DT, GND, SW, "+"]
  Buttons:
    type: one leg each; the other legs joined
    pinlabels: [Left, Middle, Right, Back, Common]
  Nano:
    type: Arduino Nano
    subtype: USB to the Pi
    pins: [5V, GND, D4, D5, other GND, D6, D7]
    notes: 5V feeds both through a Y jumper
    show_pincount: false
  HX711_A: &hx711
    pinlabels: [VCC, GND, DT, SCK, E+, E-, A-, A+]
  HX711_B: *hx711
  Cell_A: &cell
    type: 1 kg bar
    pinlabels: [Red, Black, White, Green]
  Cell_B: *cell

cables:
  ToOLED: {colors: [RD, BU, YE, BK], length: 0.5, show_name: false}
  ToKnob: {colors: [GN, WH, BK, VT, RD], length: 0.5, show_name: false}
  ToButtons: {colors: [OG, YE, GN, BU, BK], length: 0.5, show_name: false}
  ToA: {colors: [RD, BK, BU, YE], length: 0.5, show_name: false}
  ToB: {colors: [RD, BK, BU, YE], length: 0.5, show_name: false}
  LeadsA: {colors: [RD, BK, WH, GN], show_name: false}
  LeadsB: {colors: [RD, BK, WH, GN], show_name: false}

connections:
  - [Pi: [1, 3, 5, 9], ToOLED: [1-4], OLED: [VCC, SDA, SCL, GND]]
  - [Pi: [11, 13, 14, 15, 17], ToKnob: [1-5], Knob: [CLK, DT, GND, SW, "+"]]
  - [Pi: [29, 31, 33, 37, 39], ToButtons: [1-5], Buttons: [Left, Middle, Right, Back, Common]]
  - [Nano: [5V, GND, D4, D5], ToA: [1-4], HX711_A: [VCC, GND, DT, SCK]]
  - [Nano: [5V, other GND, D6, D7], ToB: [1-4], HX711_B: [VCC, GND, DT, SCK]]
  - [HX711_A: [E+, E-, A-, A+], LeadsA: [1-4], Cell_A: [Red, Black, White, Green]]
  - [HX711_B: [E+, E-, A-, A+], LeadsB: [1-4], Cell_B: [Red, Black, White, Green]]
