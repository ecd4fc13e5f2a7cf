"""The voice: what is said of each change, how it sounds, and the speaker."""
