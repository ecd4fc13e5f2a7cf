"""Tests each part of the box, and says what to do about each fault."""
