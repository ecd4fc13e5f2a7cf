"""The OLED, the knob and the buttons."""
