"""What a message advises can be typed in Python."""

import inspect
import re
from pathlib import Path

import pytest
import rgm

LIBRARY = Path(__file__).resolve().parents[3] / "lib"


def test_every_advised_option_is_a_keyword():
    source = "".join(path.read_text() for path in LIBRARY.rglob("*.[ch]"))
    advised = set(re.findall(r'RGM_(?:OPTION|SWITCH)\([^,"]+,\s*"([\w-]+)"', source))
    assert len(advised) > 10
    functions = [each for each in vars(rgm).values() if inspect.isfunction(each)]
    for kind in rgm.Graph, rgm.Model:
        functions += [each for _, each in inspect.getmembers(kind, inspect.isfunction)]
    keywords = {name for function in functions for name in inspect.signature(function).parameters}
    assert {name.replace("-", "_") for name in advised} - keywords == set()


def test_advice_is_in_python():
    with pytest.warns(rgm.Note, match="directed=True"):
        rgm.read(b"a b\nb c\n")
