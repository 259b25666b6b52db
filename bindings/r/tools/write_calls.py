"""Writes src/calls.c, which passes R's arguments to the library, from the library's headers.

    python3 bindings/r/tools/write_calls.py             rewrites the file
    python3 bindings/r/tools/write_calls.py --check     fails if the file is out of date
    python3 bindings/r/tools/write_calls.py --unused    lists what the package does not reach

The file has only the functions, fields and constants that the R code names, so it changes when the
package does, and not whenever the library grows. It is committed, so installing needs no Python.
"""

import re
import sys
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[1]
CALLS = PACKAGE / "src/calls.c"
sys.path.insert(0, str(PACKAGE.parent))

from describe_abi import Slot, describe  # noqa: E402

# For each C type, the expression that gives an argument or a field of it. See src/glue.h.
CONVERSIONS = {
    "rgm_context *": "self->context",
    "double": "real_in({place})",
    "uint64_t": "count_in({place})",
    "size_t": "(size_t)count_in({place})",
    "uint32_t": "small_count_in({place})",
    "rgm_node": "node_in({place})",
    "const char *": "text_in({place})",
    "const char *const *": "texts_in({place})",
    "const void *": "bytes_in({place})",
    "const uint8_t *": "bytes_in({place})",
    "const double *": "reals_in({place})",
    "const double *const *": "vectors_in({place})",
    "const uint64_t *": "counts_in({place})",
    "const int64_t *": "integers_in({place})",
    "const rgm_node *": "nodes_in({place})",
    "const rgm_graph *": "handle_in(self, {place}, KIND_GRAPH)",
    "const rgm_model *": "handle_in(self, {place}, KIND_MODEL)",
    "const rgm_graph *const *": "handles_in(self, {place}, KIND_GRAPH)",
    "const rgm_attribute *const *": "handles_in(self, {place}, KIND_ATTRIBUTE)",
    "rgm_graph **": "graph_out(self, {name})",
    "rgm_model **": "model_out(self, {name})",
    "rgm_result **": "result_out(self, {name})",
    "rgm_attribute **": "attribute_out(self, {name})",
    "double *": "numbers_out(self, {name}, KIND_REALS)",
    "uint64_t *": "numbers_out(self, {name}, KIND_COUNTS)",
    "rgm_node *": "numbers_out(self, {name}, KIND_NODES)",
    "rgm_byte_sink": "on_bytes",
    "rgm_edge_sink": "on_edges",
    "rgm_statistic_callback": "on_statistic",
    "void *": "self",
}


def source_of(pattern: str) -> str:
    files = (path for path in sorted(PACKAGE.glob(pattern)) if path != CALLS)
    return re.sub(r"^\s*#'.*", "", "".join(path.read_text() for path in files), flags=re.M)


def struct_of(slot: Slot) -> str:
    return slot["type"].removeprefix("const ").removesuffix(" *")


def conversion(slot: Slot, source: str) -> str:
    name = f'"{slot["name"]}"'
    if slot["type"] in CONVERSIONS:
        return CONVERSIONS[slot["type"]].format(place=f"{source}, {name}", name=name)
    return f"{struct_of(slot).removeprefix('rgm_')}_in(self, element({source}, {name}))"


def struct_reader(name: str, fields: list[Slot]) -> list[str]:
    return [
        f"static const {name} *{name.removeprefix('rgm_')}_in(call *self, SEXP list)",
        "{",
        "    (void)self;",
        f"    {name} *made = (void *)R_alloc(1, sizeof *made);",
        f"    *made = ({name}){{.size = sizeof *made}};",
        *(f"    made->{field['name']} = {conversion(field, 'list')};" for field in fields),
        "    return made;",
        "}",
        "",
    ]


def caller(name: str, parameters: list[Slot]) -> list[str]:
    arguments = ",\n        ".join(conversion(each, "self->arguments") for each in parameters)
    return [
        f"static rgm_status call_{name.removeprefix('rgm_')}(call *self)",
        f"{{\n    return {name}(\n        {arguments});\n}}\n",
    ]


def calls(abi: dict[str, Any], code: str) -> str:
    words = set(re.findall(r"\w+", code))
    functions = {
        name: each["parameters"] for name, each in abi["functions"].items() if f'"{name}"' in code
    }
    structs = {struct_of(slot) for parameters in functions.values() for slot in parameters}
    lines = [
        "/* tools/write_calls.py writes this file from the library's headers. */",
        "/* clang-format off */",
        '#include "glue.h"',
        "",
    ]
    for name, (_size, *fields) in abi["structs"].items():
        if name in structs:
            lines += struct_reader(name, [field for field in fields if field["name"] in words])
    for name, parameters in functions.items():
        lines += caller(name, parameters)
    lines += ["const named_function FUNCTIONS[] = {"]
    lines += [f'    {{"{name}", call_{name.removeprefix("rgm_")}}},' for name in functions]
    lines += ["    {NULL, NULL}};", "", "const named_constant CONSTANTS[] = {"]
    lines += [f'    {{"{name}", {name}}},' for name in abi["constants"] if name in words]
    return "\n".join([*lines, "    {NULL, 0}};", ""])


def unused(abi: dict[str, Any], code: str) -> list[str]:
    words = set(re.findall(r"\w+", code + source_of("src/*.c")))
    fields = [(name, each["name"]) for name, all_of in abi["structs"].items() for each in all_of]
    return [
        *(name for name in [*abi["functions"], *abi["constants"]] if name not in words),
        *(f"{name}.{field}" for name, field in fields if field not in words),
    ]


def main(arguments: list[str]) -> None:
    abi, code = describe(), source_of("R/*.R")
    if not arguments:
        CALLS.write_text(calls(abi, code))
    elif arguments == ["--unused"]:
        print(*unused(abi, code), sep="\n")
    elif arguments != ["--check"]:
        sys.exit(__doc__)
    elif CALLS.read_text() != calls(abi, code):
        sys.exit(f"{CALLS} is out of date; run {__file__}")


if __name__ == "__main__":
    main(sys.argv[1:])
