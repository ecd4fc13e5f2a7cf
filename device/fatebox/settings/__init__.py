"""The settings file, and every section of it."""
