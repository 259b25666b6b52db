"""Holds the package's copy of the ABI to the headers, and checks how it finds the library."""

import ast
import ctypes
import inspect
import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
import rgm
from rgm import _abi, _errors, _locate

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parents[1]
GENERATOR = runpy.run_path(ROOT / "bindings/describe_abi.py")


def test_the_declarations_are_those_of_the_headers():
    written = GENERATOR["python_module"](GENERATOR["describe"]())
    assert GENERATOR["PYTHON_MODULE"].read_text() == written, "run bindings/describe_abi.py"


def test_the_compiler_agrees_with_the_description(tmp_path):
    abi = GENERATOR["describe"]()
    claims = [
        f"{name} == {value + 1} - 1" if value < 0 else f"{name} == {value}u"
        for name, value in abi["constants"].items()
    ]
    for name, fields in abi["structs"].items():
        layout = _abi.struct_type(name.removeprefix("rgm_"))
        claims.append(f"sizeof({name}) == {ctypes.sizeof(layout)}")
        for field in (each["name"] for each in fields):
            claims.append(f"offsetof({name}, {field}) == {getattr(layout, field).offset}")
    lines = [f"#include <rgm/{path.name}>" for path in ROOT.glob("include/rgm/*.h")]
    lines += [f'_Static_assert({claim}, "");' for claim in claims]
    # C refuses to declare a function again with other types.
    for name, function in abi["functions"].items():
        types = ", ".join(each["type"] for each in function["parameters"]) or "void"
        lines.append(f"{function['result']['type']} {name}({types});")
    (tmp_path / "claims.c").write_text("\n".join(lines) + "\n")
    command = ["cc", "-fsyntax-only", "-I", ROOT / "include", tmp_path / "claims.c"]
    subprocess.run(command, check=True)


def test_every_status_has_an_exception():
    statuses = {value for name, value in vars(_abi).items() if name.startswith("ERROR_")}
    assert set(_errors.BY_STATUS) == statuses


def test_a_field_that_the_header_lacks_is_refused():
    with pytest.raises(AttributeError):
        _abi.options("stats", source=3)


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
