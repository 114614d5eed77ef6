"""python -m sitebuild [FOLDER]"""

from __future__ import annotations

import argparse
import shutil
import sys
from pathlib import Path

from sitebuild.modules import Files, shipped, write_all
from sitebuild.packs import packed
from sitebuild.pages import site_files
from sitebuild.pins import ROOT, BuildError


def build(folder: Path) -> Files:
    earlier = _earlier_build(folder)
    files = site_files(packed(*shipped()))
    write_all(folder, files)  # index.html and sw.js come last, so a served folder is always whole
    for path in earlier:
        name = path.relative_to(folder).as_posix()
        if not any(new == name or new.startswith(f"{name}/") for new in files):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return files


def _earlier_build(folder: Path) -> list[Path]:
    """Its hashed files. Whatever else the folder has, such as CNAME or .git, stays."""
    index = folder / "index.html"
    if index.exists() and b'<meta name="backend"' not in index.read_bytes():
        raise BuildError(f"{index} is another site's, and would be lost. Give another folder.")
    digest = "[0-9a-f]" * 12
    return [*folder.glob(f"app-{digest}"), *folder.glob(f"packs/*-{digest}.pack")]


def main() -> None:
    parser = argparse.ArgumentParser("run.py site", description="Build the studio as static files.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    folder = parser.parse_args().folder
    try:
        files = build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    size = sum(map(len, files.values())) / 1e6
    print(f"Built {folder} ({size:.0f} MB). Put it on any static host, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
