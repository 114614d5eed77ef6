"""Runs in Pyodide, whose Python alone can parse its library and write its bytecode.

Follows the imports from the job's roots, compiles each module into the cache, and writes what it
found to result.json there.
"""

import ast
import json
import marshal
import sys
import warnings
import zipfile
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

job = json.loads(globals()["JOB"])
CACHE = Path("/cache/bytecode")
OURS = "bridges_sat"


def all_modules():
    """By name: where it comes from, its path there, and its file."""
    stdlib = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    files = [("stdlib", name, zipfile.Path(stdlib, name)) for name in stdlib.namelist()]
    for origin, listing in job["origins"].items():
        files += [(origin, name, Path(listing["mount"], name)) for name in listing["files"]]
    modules = {}
    for origin, path, file in files:
        # A module that comes both as source and compiled, as mypyc's do, works from its source.
        for suffix in (".py", EXTENSION_SUFFIXES[0]):
            name = path.removesuffix(suffix).removesuffix("/__init__").replace("/", ".")
            if path.endswith(suffix) and (suffix == ".py" or name not in modules):
                modules[name] = origin, path, file
    for name, twin in job["twins"].items():
        modules[name] = OURS, name.replace(".", "/") + ".py", modules[twin][2]
    return modules


def imports(node, package, at_top=True):
    """Each name that may be a module, and whether it is imported as soon as this one is."""
    match node:
        case ast.Import(names):
            yield from ((alias.name, at_top) for alias in names)
        case ast.ImportFrom(module, names, level):
            base = resolve_name("." * level + (module or ""), package)
            yield from ((f"{base}.{alias.name}", at_top) for alias in names)
        case ast.If(test) if "TYPE_CHECKING" in (text := ast.unparse(test)) or "__main__" in text:
            for child in node.orelse:
                yield from imports(child, package, at_top)
        case ast.expr():
            pass
        case _:
            at_top = at_top and not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            for child in ast.iter_child_nodes(node):
                yield from imports(child, package, at_top)


def compiled(name, origin, path, file):
    """The key of its bytecode in the cache, and its imports."""
    source = file.read_bytes() if origin == OURS else b""  # the others are pinned
    key = sha256(f"{job['keys'][origin]} {path}".encode() + source).hexdigest()[:24]
    if not (listed := CACHE / f"{key}.json").exists():
        tree = ast.parse(source or file.read_bytes(), path)
        # Libraries lose their docstrings, which are a third of their size.
        code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if origin == OURS else 2)
        unchecked = (1).to_bytes(4, "little") + bytes(8)
        (CACHE / f"{key}.pyc").write_bytes(MAGIC_NUMBER + unchecked + marshal.dumps(code))
        package = name if path.endswith("__init__.py") else name.rpartition(".")[0]
        listed.write_text(json.dumps(sorted(set(imports(tree, package)))))
    return key, json.loads(listed.read_text())


def with_parents(name):
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def is_known(name):
    top = name.partition(".")[0]
    return top in modules or top in sys.stdlib_module_names or top in ("host", *job["never"])


warnings.simplefilter("ignore")
CACHE.mkdir(exist_ok=True)
modules, found, unknown = all_modules(), {}, []
queue = [name for root in job["roots"] for name in modules if root in (name, f"{name}.*")]
queue += [
    name for root in job["roots"] for name in modules if root == name.rpartition(".")[0] + ".*"
]
while queue:
    chain = with_parents(queue.pop())
    if set(chain) & set(job["never"]):
        continue
    for name in chain:
        if name in found or name not in modules:
            continue
        origin, path, file = modules[name]
        key, imported = compiled(name, *modules[name]) if path.endswith(".py") else (None, [])
        found[name] = {"origin": origin, "path": path, "key": key}
        for other, at_top in imported:
            if origin == OURS and not is_known(other):
                unknown.append([name, other.partition(".")[0]])
            # A library does without another library that only its functions import.
            there = modules.get(other.partition(".")[0], [None])[0]
            if at_top or origin == OURS or there in (origin, "stdlib"):
                queue.append(other)

Path("/job/result.json").write_text(json.dumps({"modules": found, "unknown": unknown}))
