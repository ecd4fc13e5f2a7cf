"""The camera's entries in the set-up menu."""
