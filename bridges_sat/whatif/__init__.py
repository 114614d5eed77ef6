"""Questions under assumptions, and local flips: what diagnose, fix and check share."""
