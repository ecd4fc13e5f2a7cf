"""Typed play: lines in, and the same moves as the buttons and the page."""
