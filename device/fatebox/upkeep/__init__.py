"""Backups, power and the watchdog."""
