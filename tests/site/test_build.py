import ast
import gzip
import json
import re
import shutil

import pytest

from sitebuild import __main__ as sitebuild, modules
from sitebuild.downloads import unpacked
from sitebuild.pins import HERE, PINS, ROOT, SHIPPED, BuildError


def functions(module):
    tree = ast.parse((ROOT / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8"))
    return {
        node.name: ast.unparse(node.args)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    }


@pytest.mark.parametrize("module", [name for name in PINS["twins"] if "." in name])
def test_a_twin_has_the_functions_of_the_module_that_it_replaces(module):
    assert functions(PINS["twins"][module]) == functions(module) != {}


def test_another_sites_page_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(BuildError, match="another site's"):
        sitebuild.build(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My home page"]


def test_the_list_of_pyodides_parts_is_for_the_pinned_version_and_names_each_text():
    folder = HERE / "licences" / "pyodide"
    contents = (folder / "CONTENTS.txt").read_text(encoding="utf-8")
    assert contents.startswith(f"Pyodide {PINS['npm']['pyodide']['version']} ")
    named = {"CONTENTS.txt", *re.findall(r"\S+\.txt", contents)}
    assert named == {path.name for path in folder.iterdir()}


def paths_in(site, name):
    (file,) = site.glob(f"packs/{name}-*.pack")
    pack = gzip.decompress(file.read_bytes())
    return [path for path, _ in json.loads(pack[4 : 4 + int.from_bytes(pack[:4])])]


@pytest.mark.slow
class TestBuilt:
    def test_it_ships_bytecode_and_only_what_the_studio_imports(self, built_site):
        paths = [path for name in PINS["packs"] for path in paths_in(built_site, name)]
        assert "bridges_sat/sat/loop.pyc" in paths
        assert [path for path in paths if re.search(r"\.py$|/tests/|/cli/|studio/app", path)] == []

    def test_the_downloads_are_within_their_budgets(self, built_site):
        size = {p.name.split("-")[0]: p.stat().st_size for p in built_site.glob("packs/*")}
        scripts = sum(p.stat().st_size for p in built_site.glob("app-*/*/*"))
        assert scripts + size["python"] + size["solver"] + size["studio"] <= 10e6
        assert size["pictures"] + size["pdf"] + size["heif"] <= 12e6

    def test_every_package_has_its_licence(self, built_site):
        sections = (built_site / "licences.txt").read_text(encoding="utf-8").split("=" * 80)
        texts = {
            head.split()[0]: text for head, text in zip(sections[1::2], sections[2::2], strict=True)
        }
        assert set(texts) == {*SHIPPED["npm"], *SHIPPED["pypi"]}
        assert [name for name, text in texts.items() if "copyright" not in text.lower()] == []

    @pytest.mark.parametrize(
        ("symbol", "notice"),
        [
            (b"emscripten_", "Emscripten authors"),
            (b"__libc_", "Rich Felker"),
            (b"libcxxabi", "The libc++abi library"),
            (b"mimalloc", "Daan Leijen"),
            (b"BZ2_", "Julian R Seward"),
            (b"XML_Parse", "Expat maintainers"),
            (b"ffi_prep_cif", "Anthony Green"),
            (b"mpd_", "Stefan Krah"),
            (b"inflateInit", "Jean-loup Gailly"),
            (b"ZSTD_", "For Zstandard software"),
        ],
    )
    def test_what_pyodide_links_has_its_notice(self, built_site, symbol, notice):
        assert symbol in (unpacked("npm", "pyodide") / "pyodide.asm.wasm").read_bytes()
        sections = (built_site / "licences.txt").read_text(encoding="utf-8").split("=" * 80)
        assert sections[1].split()[0] == "pyodide"
        assert notice in sections[2]

    def test_a_rebuild_is_equal_and_removes_only_an_earlier_builds_files(
        self, built_site, tmp_path
    ):
        def files(folder):
            found = (path for path in folder.rglob("*") if path.is_file())
            return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}

        shutil.copytree(next(built_site.glob("app-*")), tmp_path / "app-0123456789ab")
        (tmp_path / "CNAME").write_bytes(b"mine")
        sitebuild.build(tmp_path)
        assert files(tmp_path) == files(built_site) | {"CNAME": b"mine"}

    @pytest.mark.usefixtures("built_site")
    def test_a_library_that_is_imported_but_not_pinned_fails_the_build(self, monkeypatch):
        monkeypatch.delitem(PINS["pypi"], "networkx")
        with pytest.raises(BuildError, match="imports networkx, which the site lacks"):
            modules.shipped()
