"""The loop that takes inputs in order, the state that it publishes, and its parts and guides."""
