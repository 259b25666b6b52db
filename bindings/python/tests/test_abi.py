"""Holds the package's copy of the ABI to the headers, and checks how it finds the library."""

import ast
import inspect
import os
import re
import shutil
from pathlib import Path

import pytest
import rgm
from rgm import _abi, _errors, _locate

PACKAGE = Path(__file__).resolve().parents[1]
HEADERS = "".join(path.read_text() for path in (PACKAGE.parents[1] / "include/rgm").glob("*.h"))
HEADERS = re.sub(r"/\*.*?\*/", "", HEADERS, flags=re.DOTALL)
SCALARS = {"void": "v", "int": "i", "rgm_status": "i", "uint32_t": "u", "rgm_node": "u"}
SCALARS |= {"uint64_t": "U", "size_t": "z", "double": "d"}


def letters(declaration):
    """The letters that may stand for a C type."""
    base = declaration.replace("const ", "").replace("*", " ").split()[0]
    if "*" not in declaration:
        return SCALARS.get(base, "p")
    return "p" + "h" * (declaration.count("*") == 2) + "s" * (base == "char")


@pytest.mark.parametrize("name", _abi.PROTOTYPES)
def test_prototypes_match_the_headers(name):
    returned, arguments = re.search(
        rf"RGM_API ([^;(]*)\brgm_{name}\((.*?)\);", HEADERS, re.S
    ).groups()
    declared = [returned] + ([] if arguments == "void" else arguments.split(","))
    for letter, declaration in zip(_abi.PROTOTYPES[name].replace(" ", ""), declared, strict=True):
        assert letter in letters(declaration), declaration


@pytest.mark.parametrize("name", _abi.OPTIONS)
def test_options_match_the_headers(name):
    fields = re.search(rf"struct rgm_{name}_options {{(.*?)}}", HEADERS, re.S)[1].split(";")
    for index, field in enumerate(f"z:size {_abi.OPTIONS[name]}".split()):
        assert field[0] in letters(fields[index])
        assert field[2:] == re.findall(r"\w+", fields[index])[-1]


def test_constants_match_the_headers():
    declared = {name: int(value) for name, value in re.findall(r"RGM_(\w+) = (\d+)", HEADERS)}
    ours = {k: v for k, v in vars(_abi).items() if k.isupper() and isinstance(v, int)}
    assert {"DIRECTED", "TEST_NON_INDUCED"} <= set(ours)
    assert ours == {name: declared[name] for name in ours}
    assert set(_errors.BY_STATUS) == {v for k, v in declared.items() if k.startswith("ERROR_")}


def test_versions_agree():
    assert f'version = "{rgm.__version__}"' in (PACKAGE / "pyproject.toml").read_text()
    assert rgm.library_version == rgm.__version__


@pytest.mark.parametrize("module", [rgm.models, rgm.samplers])
def test_stubs_match_the_registry(module):
    tree = ast.parse(Path(module.__file__ + "i").read_text())
    stubs = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    assert len(stubs) >= 14
    for stub in stubs:
        names = [argument.arg for argument in stub.args.args + stub.args.kwonlyargs]
        assert names == list(inspect.signature(getattr(module, stub.name)).parameters)


def test_a_missing_library_says_how_to_get_it(python):
    done = python("import rgm", RGM_LIBRARY="/nowhere/librgm.so")
    assert "ImportError" in done.stderr
    assert "/nowhere/librgm.so" in done.stderr
    assert "make install" in done.stderr


def test_another_library_is_refused(monkeypatch):
    monkeypatch.setenv("RGM_LIBRARY", "libm.so.6")
    with pytest.raises(ImportError, match="rgm_version"):
        _locate.load()


@pytest.mark.parametrize("route", ["folder", "pkg-config", "prefix"])
def test_each_route_finds_the_library(route, tmp_path, monkeypatch):
    # A name of its own keeps an installed librgm, and the one that is loaded, out of the test.
    monkeypatch.setattr(_locate, "FILE_NAME", "librgm-elsewhere.so")
    copy = tmp_path / ".local" / "lib" / _locate.FILE_NAME
    copy.parent.mkdir(parents=True)
    copy.symlink_to(os.environ["RGM_LIBRARY"])
    monkeypatch.delenv("RGM_LIBRARY")
    with pytest.raises(ImportError, match="PKG_CONFIG_PATH"):
        _locate.load()
    if route == "folder":
        monkeypatch.setenv("RGM_LIBRARY", str(copy.parent))
    elif route == "prefix":
        monkeypatch.setenv("HOME", str(tmp_path))
    else:
        if not shutil.which("pkg-config"):
            pytest.skip("needs pkg-config")
        (tmp_path / "rgm.pc").write_text(
            f"libdir={copy.parent}\nName: a\nDescription: b\nVersion: 1\n"
        )
        monkeypatch.setenv("PKG_CONFIG_PATH", str(tmp_path))
    assert _locate.load()._name == str(copy)
