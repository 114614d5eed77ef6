"""Answering the page's calls inside the web worker.

Python can't wait for the browser here. A call that needs a download, or a picture decoded, is
abandoned with `Retry`, and made again from the start once that is done.
"""

from __future__ import annotations

import gc
import json
import sys
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import host

from bridges_sat.studio import calls
from bridges_sat.studio.drafts import Drafts
from bridges_sat.studio.fields import Json
from bridges_sat.support.deadline import cancel_when


class Retry(BaseException):
    """Not an Exception, so that no handler on the way turns it into an answer."""

    def __init__(self, **cause: object) -> None:
        self.cause = cause


def stop_if_unwanted() -> bool:
    if not host.isWanted():
        raise Retry(interrupted=True)
    return False


def answer(method: str, target: str, body: Any, storage_fault: str) -> str:
    """Give the reply to `host`, piece by piece. The result is JSON: why to retry, or {}."""
    drafts = _Unwritable(storage_fault) if storage_fault else _BrowserDrafts()
    try:
        with cancel_when(stop_if_unwanted):
            reply = calls.answer(method, target, body.to_bytes(), drafts, calls.TIMEOUT)
            head = json.dumps({"status": reply.status, "headers": reply.headers})
            for chunk in reply.chunks:
                host.emit(head, chunk)
    except Retry as retry:
        return json.dumps(retry.cause)
    finally:
        if target.startswith("read"):
            gc.collect()  # WebAssembly never gives memory back, so the next picture must reuse it
    return "{}"


class _BrowserDrafts(Drafts):
    """In a folder in memory, which `storage.js` keeps equal to the browser's storage."""

    def __init__(self) -> None:
        super().__init__(Path(host.draftsFolder))
        self.place = "This browser's storage"

    def file_name(self, path: Path) -> str:
        return path.name


class _Unwritable(_BrowserDrafts):
    def __init__(self, fault: str) -> None:
        super().__init__()
        self._fault = fault

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise OSError(self._fault)

    save = keep_reading = remove = _refuse


class _PackFinder:
    """Last on `sys.meta_path`: asks for the pack of a module that is not downloaded yet."""

    def __init__(self, pack_of: Json) -> None:
        self._pack_of = pack_of

    def find_spec(self, name: str, *_: object) -> None:
        pack = self._pack_of.get(name)
        # networkx and PySAT try to import numpy, and do well without it.
        if pack and not host.has(pack) and _importer(sys._getframe(1)).startswith("bridges_sat"):
            raise Retry(pack=pack)


def _importer(frame: FrameType) -> str:
    while frame.f_back and "importlib" in frame.f_globals["__name__"]:
        frame = frame.f_back
    return str(frame.f_globals["__name__"])


def start(pack_of: str) -> None:
    """`pack_of` is JSON: the pack of each top-level module that comes later."""
    sys.meta_path.append(_PackFinder(json.loads(pack_of)))
    gc.freeze()
    gc.enable()
