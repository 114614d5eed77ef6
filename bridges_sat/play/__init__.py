"""For a player: check an answer, say what to take back, hint, explain and grade."""
