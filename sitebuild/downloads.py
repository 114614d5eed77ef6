"""Fetching the pinned packages, with the user's own pip and npm, and so from their registries,
and running those that are tools."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from sitebuild.pins import CACHE, HERE, PINS, BuildError


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(f"building the site needs Node.js 18 or later, with npm; {name} is missing.")


def node(script: str, argument: Path, text: str = "") -> str:
    """Run one of the scripts beside this file, with `text` as its input. Gives its output."""
    command = [program("node"), str(HERE / script), str(argument)]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{script} failed:\n{done.stderr.strip()[-4000:]}")
    return done.stdout


def unpacked(registry: str, name: str) -> Path:
    """The folder of a package of "npm" or "pypi"."""
    pin = PINS[registry][name]
    folder = CACHE / "packages" / str(pin["sha256"])[:16]
    if folder.exists():
        return folder
    print(f"Fetching {name} {pin['version']}", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        done = subprocess.run(
            _command(registry, name, pin["version"]), cwd=scratch, capture_output=True, text=True
        )
        if done.returncode:
            raise BuildError(
                f"{name} {pin['version']} could not be fetched:\n{done.stderr.strip()}"
            )
        (archive,) = Path(scratch).iterdir()
        if sha256(archive.read_bytes()).hexdigest() != pin["sha256"]:
            raise BuildError(f"{archive.name} does not have the SHA-256 that pins.toml gives.")
        if registry == "npm":
            with tarfile.open(archive) as tar:
                tar.extraction_filter = getattr(tarfile, "data_filter", None)  # since 3.11.4
                tar.extractall(scratch)
        else:
            with zipfile.ZipFile(archive) as wheel:
                wheel.extractall(Path(scratch, "package"))
        Path(scratch, "package").rename(folder)
    return folder


def _command(registry: str, name: str, version: str) -> list[str]:
    if registry == "npm":
        return [program("npm"), "pack", "--ignore-scripts", f"{name}@{version}"]
    target = ["--platform", PINS["platform"], "--python-version", PINS["python"]]
    only_it = ["--no-deps", "--only-binary", ":all:"]
    return [sys.executable, "-m", "pip", "download", *target, *only_it, f"{name}=={version}"]
