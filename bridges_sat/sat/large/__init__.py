"""A large board, piece by piece. These can find solutions, but they prove nothing."""
