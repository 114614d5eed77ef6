"""Bundling files into packs, which browser/worker.js unpacks.

They are gzipped here, since a plain host compresses nothing. Their suffix is not .gz, which some
hosts would take for an encoding.
"""

from __future__ import annotations

import gzip
import json
from hashlib import sha256

from sitebuild.downloads import unpacked
from sitebuild.modules import Files
from sitebuild.pins import CACHE, PACK_OF, PINS, SHIPPED


def packed(stdlib: bytes, library: Files) -> Files:
    """Each pack's bytes, by its name."""
    contents: dict[str, Files] = {name: {} for name in PINS["packs"]}
    contents["python"]["python_stdlib.zip"] = stdlib
    for path, content in library.items():
        module = path.replace("/", ".")
        prefixes = [prefix for prefix in PACK_OF if module.startswith(f"{prefix}.")]
        contents[PACK_OF[max(prefixes, key=len)] if prefixes else "solver"][path] = content
    for name, pin in SHIPPED["npm"].items():
        for source, target in pin["files"].items():
            contents[pin["pack"]][target] = (unpacked("npm", name) / source).read_bytes()
    return {name: _pack(name, files) for name, files in contents.items()}


def _pack(name: str, files: Files) -> bytes:
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    whole = b"".join([len(index).to_bytes(4), index, *(files[path] for path in paths)])
    kept = CACHE / f"{name}-{sha256(whole).hexdigest()[:16]}.pack"
    if not kept.exists():
        for earlier in CACHE.glob(f"{name}-*.pack"):
            earlier.unlink()
        draft = kept.with_suffix(".new")
        draft.write_bytes(gzip.compress(whole, mtime=0))
        draft.replace(kept)
    return kept.read_bytes()
