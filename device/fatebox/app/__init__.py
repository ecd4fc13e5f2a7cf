"""Whole boxes put together: the real one, the demo, the doctor's and the virtual table."""
