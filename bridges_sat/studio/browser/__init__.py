"""The studio's back end in a browser, with no server. `python run.py site` builds it.

    page/server.js > backend.js > worker.js > engine.py > calls.py

`backend.js` queues the page's calls and `packs.js` downloads the code that they need. `worker.js`
runs Pyodide, with `storage.js` for the drafts. `twins/` stands in for the modules
that need OpenCV or Pillow. `offline.js` and `service-worker.js` keep the site on the device.

The Python here imports `host`, which `worker.js` provides, so it runs only in that worker.
"""
