"""Solving as a person does: one small step at a time, with no SAT solver and no guessing.

`position` holds what is known, `techniques` says what follows from it, and `engine` applies the
easiest until none is left. `lookahead` goes on from there by contradiction. `reasoning` joins them
into whole explanations, whose words come from `sentences`.

A player's game is a `player_position`. `hints` finds its easiest bridge, `mistakes` shows what a
wrong one breaks, and `advice` has the words for both.
"""
