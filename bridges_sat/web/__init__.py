"""What every page shares: the board, its controls and the stepper."""
