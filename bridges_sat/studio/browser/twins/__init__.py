"""Modules that the site's build puts in the place of others, since OpenCV and Pillow have no wheel
for Pyodide. sitebuild/pins.toml says which. Each has the interface of the module that it replaces,
and `opencv.js`, `codecs.js` or `painting.js` does its work."""
