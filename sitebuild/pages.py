"""Laying out the site.

index.html, sw.js, manifest.webmanifest, licences.txt
app-HASH/page/, board/, browser/      the scripts, styles and icons
packs/NAME-HASH.pack                  Python and the libraries
"""

from __future__ import annotations

import base64
import json
import re
from hashlib import sha256
from typing import Any

from bridges_sat.studio.app import PAGE, index_html
from bridges_sat.web.board import FOLDER as BOARD
from sitebuild.downloads import node, unpacked
from sitebuild.licences import licences
from sitebuild.modules import Files
from sitebuild.pins import CORE, HERE, LATER, PACKAGE, PINS

BROWSER = PACKAGE / "studio" / "browser"
TEAL = "#0f6b7a"
POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob:; base-uri 'none'; "
    "form-action 'none'"
)
_ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
_OWN_URL = re.compile(r'\b(src|href)="/?((?:page|board)/)')  # href="page/base.css"


def site_files(packs: Files) -> Files:
    """Every file of the site, by its path."""
    files: Files = {}
    listed: dict[str, dict[str, Any]] = {}
    for name, content in packs.items():
        files[path := f"packs/{name}-{_hash(content)}.pack"] = content
        pin = PINS["packs"][name]
        offline = pin.get("core") or pin.get("offline", False)
        facts = {"title": pin["title"], "bytes": len(content), "offline": offline}
        listed[name] = _listed(path, content) | facts

    app, html = _app_files(), index_html({"kind": "browser"})
    worker = (BROWSER / "service-worker.js").read_text(encoding="utf-8")
    build = _settings() | {"packs": listed}
    recipe = (HERE / "pages.py").read_bytes()
    id = "app-" + _hash(repr((sorted(app.items()), html, worker, build, recipe)).encode())
    app["browser/build.js"] = f"export const BUILD = {json.dumps(build | {'id': id})};\n".encode()
    files |= {f"{id}/{path}": content for path, content in app.items()}

    page = [_listed(f"{id}/{path}", content) for path, content in app.items()]
    for_worker = json.dumps({"id": id, "page": page, "packs": listed})
    return files | {
        "licences.txt": licences().encode("utf-8-sig"),  # the mark, as hosts name no encoding
        "manifest.webmanifest": _manifest(id).encode(),
        "index.html": _index(html, id).encode(),
        "sw.js": f"const BUILD = {for_worker};\n\n{worker}".encode(),
    }


def _app_files() -> Files:
    files = {
        f"{folder.name}/{file.name}": file.read_bytes()
        for folder in (PAGE, BOARD, BROWSER, HERE / "icons")
        for file in sorted(folder.iterdir())
        if file.suffix in (".js", ".css", ".svg", ".png") and file.name != "service-worker.js"
    }
    files["page/backend.js"] = b'export * from "../browser/backend.js";'
    texts = {path: files[path].decode() for path in files if path.endswith((".js", ".css"))}
    minified = json.loads(node("minify.mjs", unpacked("npm", "esbuild-wasm"), json.dumps(texts)))
    return files | {path: text.encode() for path, text in minified.items()}


def _settings() -> dict[str, Any]:
    lock = json.loads((unpacked("npm", "pyodide") / "pyodide-lock.json").read_bytes())
    return {
        "core": CORE,
        "packOf": LATER,
        "library": f"/lib/python{PINS['python']}/site-packages",
        "lock": {"info": lock["info"], "packages": {}},
    }


def _index(html: str, id: str) -> str:
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    head = f"""  <meta name="theme-color" content="{TEAL}">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="{id}/icons/icon-192.png">
  <link rel="license" href="licences.txt">
</head>"""
    html = _OWN_URL.sub(rf'\1="{id}/\2', html)
    return html.replace("<title>", f"{policy}\n  <title>", 1).replace("</head>", head, 1)


def _manifest(id: str) -> str:
    icons = [
        {"src": f"{id}/icons/{name}", "sizes": sizes, "type": "image/png", "purpose": purpose}
        for name, sizes in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Bridges studio",
        "short_name": "Bridges",
        "description": "Photograph a Bridges puzzle, and get a hint or find your mistake.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": TEAL,
        "background_color": "#ffffff",
        "icons": icons,
    }
    return json.dumps(manifest, indent=1)


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _listed(path: str, content: bytes) -> dict[str, Any]:
    digest = base64.b64encode(sha256(content).digest()).decode()
    return {"file": path, "integrity": f"sha256-{digest}"}
