"""Makes the shipped dice networks from rendered pictures alone: `python -m training`."""
