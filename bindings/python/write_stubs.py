"""Writes the type stubs of the functions that rgm makes from the library's registry.

Run it, and then `ruff format`, after adding a model. The package itself works without that.
"""

import re
from pathlib import Path

from rgm._keywords import definitions

HEAD = "# Written by write_stubs.py, from the library's registry."
HOMES = {
    "Seed": "_context",
    "Source": "_files",
    "Graphs": "_formulas",
    "Graph": "_graph",
    "Vector": "_keywords",
    "Model": "_model",
}

for module, sampling in ("models", False), ("samplers", True):
    made = list(definitions(sampling))
    stubs = "\n".join(f"{head} ..." for _, head, _, _ in made)
    imports = [
        f"from .{home} import {name}"
        for name, home in HOMES.items()
        if re.search(rf"\b{name}\b", stubs)
    ]
    lines = [HEAD, *imports, "", f"__all__ = {sorted(name for name, *_ in made)}", "", stubs]
    (Path(__file__).parent / "rgm" / f"{module}.pyi").write_text("\n".join(lines) + "\n")
