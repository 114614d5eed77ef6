"""Builds the studio as static files: `python run.py site`.

`downloads` fetches what pins.toml names. `modules` has Pyodide find and compile the modules that
the studio imports. `packs` bundles them, and `pages` writes the rest.
"""
