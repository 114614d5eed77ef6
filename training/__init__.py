"""Makes the digit model of `bridges_sat.vision`. docs/pictures.md says how to run it."""
