from bridges_sat.deduce.techniques import TECHNIQUES as RULES  # noqa: F401
