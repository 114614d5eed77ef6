"""Which files of Python the site ships: the modules that the studio imports, as bytecode, and their
data. They are found by following the imports, so nothing here lists them."""

from __future__ import annotations

import io
import json
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from sitebuild.downloads import node, unpacked
from sitebuild.pins import CACHE, HERE, LATER, PACKAGE, PINS, ROOT, BuildError

Files = dict[str, bytes]
OURS = "bridges_sat"


def shipped() -> tuple[bytes, Files]:
    """The standard library as a zip, and all else by its path in site-packages."""
    folders = {name: unpacked("pypi", name) for name in PINS["pypi"]} | {OURS: ROOT}
    found = _compiled(folders)
    stdlib: Files = {}
    library: Files = {}
    for module in found.values():
        origin, path, key = module["origin"], module["path"], module["key"]
        files = stdlib if origin == "stdlib" else library
        if key:
            files[f"{path}c"] = (CACHE / "bytecode" / f"{key}.pyc").read_bytes()
        else:
            files[path] = (folders[origin] / path).read_bytes()
    for name, pin in PINS["pypi"].items():
        for pattern in pin.get("data", []):
            library |= _read(folders[name], list(folders[name].glob(pattern)))
    library |= _read(ROOT, _own_data(library))
    archive = _zipped(stdlib)
    _check(archive, library, [name for name in found if name.startswith(OURS) or name in LATER])
    return archive, library


def _compiled(folders: dict[str, Path]) -> dict[str, Any]:
    origins, mounts = {}, {"/cache": CACHE}
    for name, folder in folders.items():
        files = (PACKAGE if name == OURS else folder).rglob("*")
        paths = [file.relative_to(folder).as_posix() for file in files]
        origins[name] = {"mount": f"/from/{name}", "files": paths}
        mounts[f"/from/{name}"] = folder
    # Bytecode is kept for as long as the compiler, the script and the package are the same.
    script = sha256((HERE / "inside" / "compile.py").read_bytes()).hexdigest()
    compiler = PINS["npm"]["pyodide"]["sha256"] + script
    keys = {name: compiler + pin["sha256"] for name, pin in PINS["pypi"].items()}
    job = {
        "origins": origins,
        "keys": keys | {"stdlib": compiler, OURS: compiler},
        "roots": [PINS["entry"], *PINS["also"]],
        "never": PINS["never"],
        "twins": PINS["twins"],
    }
    with tempfile.TemporaryDirectory() as scratch:
        _in_pyodide("compile.py", job, mounts, Path(scratch))
        result = json.loads(Path(scratch, "result.json").read_bytes())
    for module, missing in result["unknown"]:
        raise BuildError(
            f"{module} imports {missing}, which the site lacks. In sitebuild/pins.toml, pin its "
            "wheel, or list it under `never` if the studio does not use it."
        )
    return dict(result["modules"])


def _own_data(library: Files) -> list[Path]:
    """The other files in and below our packages that are shipped, but for the page's own."""
    packages = {ROOT / Path(path).parent for path in library if path.endswith("/__init__.pyc")}
    return [
        file
        for file in PACKAGE.rglob("*")
        if file.is_file() and file.suffix not in (".py", ".pyc")
        if next(above for above in file.parents if (above / "__init__.py").exists()) in packages
        if not (file.is_relative_to(PACKAGE / "studio") and file.suffix != ".pyi")
    ]


def _read(folder: Path, files: list[Path]) -> Files:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _zipped(files: Files) -> bytes:
    """Not compressed, since its pack is, and with no dates, so that equal builds are equal."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    return stream.getvalue()


def _check(stdlib: bytes, library: Files, modules: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_all(scratch / "library", library)
        (scratch / "stdlib.zip").write_bytes(stdlib)
        job = {"entry": PINS["entry"], "later": list(LATER), "modules": sorted(modules)}
        job["stdlib"] = str(scratch / "stdlib.zip")
        _in_pyodide("check.py", job, {"/shipped": scratch / "library"}, scratch)


def write_all(folder: Path, files: Files) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _in_pyodide(script: str, job: dict[str, Any], mounts: dict[str, Path], scratch: Path) -> None:
    job = job | {
        "pyodide": str(unpacked("npm", "pyodide")),
        "script": str(HERE / "inside" / script),
        "mounts": {inside: str(path) for inside, path in (mounts | {"/job": scratch}).items()},
    }
    (scratch / "job.json").write_text(json.dumps(job), encoding="utf-8")
    node("pyodide.mjs", scratch / "job.json")
