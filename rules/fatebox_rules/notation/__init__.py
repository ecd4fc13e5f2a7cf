"""Dice as players write them, such as `2d20kh1+5`: reading it, rolling it, and its exact odds."""
