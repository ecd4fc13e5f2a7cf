"""The games as the box holds them: found, loaded, and never trusted to be free of slips."""
