"""Draws the tray for the simulator, and the dice that the networks learn from."""

from fatebox.render.built import BUILT
from fatebox.render.frame import render
from fatebox.render.marks import faces
from fatebox.render.scene import Camera, Die, Flat, Hand, Light, Scene, Token, Tray, scatter
from fatebox.render.style import CTHULHU, SKULLS, Style, random_style

__all__ = [
    "BUILT",
    "CTHULHU",
    "SKULLS",
    "Camera",
    "Die",
    "Flat",
    "Hand",
    "Light",
    "Scene",
    "Style",
    "Token",
    "Tray",
    "faces",
    "random_style",
    "render",
    "scatter",
]
