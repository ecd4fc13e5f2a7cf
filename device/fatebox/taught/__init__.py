"""Taught dice and decks, and which of them are in use."""
