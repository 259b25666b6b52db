"""Makes a function for each model in the library's registry.

The functions are compiled from source, as a dataclass's methods are, so that Python itself checks
their arguments. The same source, without its bodies, is in models.pyi and samplers.pyi, for type
checkers and editors. write_stubs.py, beside the package, brings those up to date.
"""

import os
from collections.abc import Iterator
from typing import Any, TypeAlias

from ._context import Seed
from ._files import Source
from ._formulas import Graphs
from ._graph import Graph
from ._model import Model, sample, sample_by_name
from ._spec import flags_of, known
from ._values import Numbers

Vector: TypeAlias = Numbers | os.PathLike[str]
ANNOTATIONS = {"integer": "int", "real": "float", "integers": "Vector", "reals": "Vector"}
ANNOTATIONS |= {"text": "str", "graph": "Source", "nodes": "Source"}


def identifier(name: str) -> str:
    return name.replace("-", "_")


def definitions(sampling: bool) -> Iterator[tuple[str, str, str, str]]:
    """Each function's name, its `def` line, its docstring and its body."""
    columns = known().parameters.columns
    everyone = list(
        zip(
            *(columns[key] for key in ("model", "name", "kind", "optional", "summary")), strict=True
        )
    )
    for model in known().models:
        required, optional, names, lines = [], [], [], []
        for owner, spelling, kind, is_optional, summary in everyone:
            if owner == model["name"]:
                names.append(name := identifier(spelling))
                lines.append(f"{name}: {summary}")
                declaration = f"{name}: {ANNOTATIONS.get(kind, 'Any')}"
                if is_optional:
                    optional.append(f"{declaration} | None = None")
                else:
                    required.append(declaration)
        names += (flags := flags_of(model))
        keywords = [f"{flag}: bool = False" for flag in flags]
        if "formula" in names:
            keywords.append("graphs: Graphs | None = None")
            names.append("graphs")
        values = f"{tuple(names)}, ({', '.join(names)},)"
        keywords.append("seed: Seed = None")
        names.append("seed")
        if sampling:
            keywords.append("threads: int | None = None")
            names.append("threads")
        function = identifier(model["name"])
        signature = ", ".join([*required, *optional, "*", *keywords])
        passed = ", ".join(f"{name}={name}" for name in names)
        body = f"{'sample' if sampling else 'Model'}({model['name']!r}, {passed})"
        if sampling and names[0] == "n":
            body = f"sample_by_name({model['name']!r}, {values}, seed, threads)"
        yield (
            function,
            f"def {function}({signature}) -> {'Graph' if sampling else 'Model'}:",
            f"{'Draws a graph from' if sampling else 'The model'} {model['name']}: "
            f"{model['summary']}.\n\n" + "\n".join(lines),
            f"return {body}",
        )


def functions(module: str, sampling: bool) -> dict[str, Any]:
    scope = {"Any": Any, "Graph": Graph, "Model": Model, "Seed": Seed, "Vector": Vector}
    scope |= {"Graphs": Graphs, "Source": Source, "__name__": module}
    scope |= {"sample": sample, "sample_by_name": sample_by_name}
    made = list(definitions(sampling))
    source = "".join(f"{head}\n    {text!r}\n    {body}\n" for _, head, text, body in made)
    # Annotations stay as written, since `Vector` spelled out would fill the screen of help().
    source = f"from __future__ import annotations\n{source}"
    exec(compile(source, f"<{module}>", "exec"), scope)
    return {name: scope[name] for name, *_ in made}
