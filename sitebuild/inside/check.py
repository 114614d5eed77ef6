"""Runs in Pyodide, on nothing but what the site ships, and imports each of the job's modules."""

import importlib
import json
import sys
import types

job = json.loads(globals()["JOB"])
sys.path.insert(0, "/shipped")
sys.modules["host"] = types.ModuleType("host")
importlib.import_module(job["entry"])
if early := sys.modules.keys() & job["later"]:
    raise ImportError(f"the solver imports {early} as it starts, but their pack comes later.")
for name in job["modules"]:
    importlib.import_module(name)
