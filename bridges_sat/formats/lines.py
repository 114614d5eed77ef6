from bridges_sat.text.lines import *  # noqa: F403
