"""The token bowls: the board's driver, the step counter, and their check on the ledger."""
