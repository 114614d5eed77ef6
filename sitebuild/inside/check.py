"""Runs in Pyodide, on nothing but what the site ships, and imports each of our modules."""

import importlib
import json
import sys
import types

sys.path.insert(0, "/shipped")
sys.modules["host"] = types.ModuleType("host")
for name in json.loads(globals()["JOB"])["modules"]:
    importlib.import_module(name)
