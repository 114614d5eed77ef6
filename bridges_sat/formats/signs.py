from bridges_sat.text.signs import *  # noqa: F403
