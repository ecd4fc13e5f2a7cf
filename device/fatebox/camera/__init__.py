"""The camera over the tray, and what it tells the referee."""
