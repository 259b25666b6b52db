"""Writes the type stubs of the functions that rgm makes from the library's registry.

Run it, and then `ruff format`, after adding a model. The package itself works without that.
"""

from pathlib import Path

from rgm._keywords import definitions

HEAD = "# Written by write_stubs.py, from the library's registry."
IMPORTS = ["from ._context import Seed", "from ._keywords import Vector"]

for module, sampling, returned in (
    ("models", False, "from ._model import Model"),
    ("samplers", True, "from ._graph import Graph"),
):
    made = list(definitions(sampling))
    lines = [
        HEAD,
        *sorted([*IMPORTS, returned]),
        "",
        f"__all__ = {sorted(name for name, *_ in made)}",
        "",
    ]
    lines += [f"{head} ..." for _, head, _, _ in made]
    (Path(__file__).parent / "rgm" / f"{module}.pyi").write_text("\n".join(lines) + "\n")
