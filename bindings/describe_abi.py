"""Describes the library's ABI, from its headers, for the packages in other languages.

    python3 bindings/describe_abi.py           rewrites bindings/python/rgm/_declarations.py
    python3 bindings/describe_abi.py --json    prints the description

The description has `constants`, `handles`, `structs`, `callbacks` and `functions`. Each field,
parameter and result has its `name`, its C `type`, and the `kind` that a foreign function interface
needs: a number's, as in NUMBERS; `text`, which a zero byte ends; `output`, where a call stores an
address; or `address`, for any other pointer.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any, TypeAlias

ROOT = Path(__file__).resolve().parents[1]
PYTHON_MODULE = ROOT / "bindings/python/rgm/_declarations.py"

NUMBERS = {
    "void": "void",
    "int": "int",
    "rgm_status": "int32",
    "int32_t": "int32",
    "int64_t": "int64",
    "uint8_t": "uint8",
    "rgm_node": "uint32",
    "uint32_t": "uint32",
    "uint64_t": "uint64",
    "size_t": "size",
    "double": "double",
}
LIMITS = {"INT64_MIN": -(2**63), "UINT32_MAX": 2**32 - 1, "UINT64_MAX": 2**64 - 1}

Slot: TypeAlias = dict[str, str]


def slot(name: str, c_type: str) -> Slot:
    if c_type == "const char *":
        kind = "text"
    elif c_type.endswith("**"):
        kind = "output"
    elif "*" in c_type or (c_type.startswith("rgm_") and c_type not in NUMBERS):
        kind = "address"
    else:
        kind = NUMBERS[c_type]
    return {"name": name, "type": c_type, "kind": kind}


def slots(declarations: str, separator: str) -> list[Slot]:
    parts = (part.strip() for part in declarations.split(separator))
    found = (re.findall(r"(.+?) ?(\w+)$", part)[0] for part in parts if part not in ("", "void"))
    return [slot(name, c_type) for c_type, name in found]


def signature(result: str, parameters: str) -> dict[str, Any]:
    returned, taken = slot("", result.strip()), slots(parameters, ",")
    # Characters that come with their `size` may hold zero bytes, or lack the last one.
    if any(each["name"] == "size" and "size_t" in each["type"] for each in taken):
        for each in returned, *taken:
            if each["kind"] == "text" and each["name"] in ("", "bytes"):
                each["kind"] = "address"
    return {"result": returned, "parameters": taken}


def describe() -> dict[str, Any]:
    text = "".join(path.read_text() for path in sorted(ROOT.glob("include/rgm/*.h")))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    defined = re.findall(r"^#define (RGM_\w+) +(\d+|U?INT\d+_M\w+) *$", text, re.M)
    text = " ".join(re.sub(r"^#.*$", "", text, flags=re.M).split())
    members = re.findall(r"(RGM_\w+) = (\w+)", text)
    structs = re.findall(r"typedef struct (\w+) \{([^}]*)\}", text)
    callbacks = re.findall(r"typedef (\w+) \(\*(\w+)\)\(([^)]*)\);", text)
    functions = re.findall(r"RGM_API ([\w *]+?)(rgm_\w+)\(([^)]*)\);", text)
    enumerated = sum(body.count(",") + 1 for body in re.findall(r"enum \w+ \{(.*?),? ?\}", text))
    if len(functions) != text.count("RGM_API") or len(members) != enumerated:
        raise ValueError("a header has a function or an enumerator that cannot be described")
    return {
        "constants": {name: LIMITS.get(value) or int(value) for name, value in defined + members},
        "handles": re.findall(r"typedef struct (\w+) \1;", text),
        "structs": {name: slots(fields, ";") for name, fields in structs},
        "callbacks": {name: signature(result, rest) for result, name, rest in callbacks},
        "functions": {name: signature(result, rest) for result, name, rest in functions},
    }


def python_module(abi: dict[str, Any]) -> str:
    lines = [
        '"""The ABI of include/rgm. bindings/describe_abi.py writes this file."""',
        "",
        "# ruff: noqa: E501",
        "# fmt: off",
        *(f"{name.removeprefix('RGM_')} = {value}" for name, value in abi["constants"].items()),
        "",
        "# Each field, as name:kind.",
        "STRUCTS = {",
    ]
    for name, fields in abi["structs"].items():
        lines.append(
            f'    "{name}": "' + " ".join(f"{f['name']}:{f['kind']}" for f in fields) + '",'
        )
    for table in "callbacks", "functions":
        lines += ["}", "", "# The result's kind, then each parameter's.", f"{table.upper()} = {{"]
        for name, call in abi[table].items():
            kinds = " ".join(each["kind"] for each in (call["result"], *call["parameters"]))
            lines.append(f'    "{name}": "{kinds}",')
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    if sys.argv[1:] == ["--json"]:
        print(json.dumps(describe(), indent=1))
    elif sys.argv[1:]:
        sys.exit(__doc__)
    else:
        PYTHON_MODULE.write_text(python_module(describe()))
