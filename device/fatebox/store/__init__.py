"""Campaigns in SQLite: an append-only journal, its backups, and the one-referee lock."""
