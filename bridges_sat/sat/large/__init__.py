"""A large board, piece by piece. These can find a solution, but they prove nothing."""
