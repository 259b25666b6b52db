"""The public functions, callbacks and options as the headers declare them, through ctypes."""

import ctypes as c
import os
import re
import runpy
from functools import cache
from pathlib import Path

ABI = runpy.run_path(Path(__file__).parents[2] / "bindings/describe_abi.py")["describe"]()


def types(declared):
    return {each["name"]: each["type"] for each in declared}


def prototype(call):
    return call["result"]["type"], types(call["parameters"])


FUNCTIONS = {name[4:]: prototype(call) for name, call in ABI["functions"].items()}
CALLBACKS = {name: prototype(call) for name, call in ABI["callbacks"].items()}
STRUCTS = {f"const {name} *": types(fields) for name, fields in ABI["structs"].items()}
NUMBERS = {
    "int": c.c_int,
    "rgm_status": c.c_int32,
    "uint8_t": c.c_uint8,
    "uint32_t": c.c_uint32,
    "rgm_node": c.c_uint32,
    "int64_t": c.c_int64,
    "uint64_t": c.c_uint64,
    "size_t": c.c_size_t,
    "double": c.c_double,
}


def c_type(kind):
    if kind == "const char *":
        return c.c_char_p
    return c.c_void_p if "*" in kind or kind in CALLBACKS else NUMBERS[kind]


@cache
def library():
    loaded = c.CDLL(str(Path(os.environ["RGM_BUILD"]).resolve() / ".libs/librgm.so"))
    for name, (result, parameters) in FUNCTIONS.items():
        function = getattr(loaded, "rgm_" + name)
        function.restype = None if result == "void" else c_type(result)
        function.argtypes = [c_type(kind) for kind in parameters.values()]
    loaded.gsl_rng_alloc.restype = c.c_void_p
    return loaded


def rgm(name, *arguments):
    return getattr(library(), "rgm_" + name)(*arguments)


@cache
def struct_type(kind):
    fields = [(name, c_type(field)) for name, field in STRUCTS[kind].items()]
    return type("Options", (c.Structure,), {"_fields_": fields})


def callback_type(kind):
    result, parameters = CALLBACKS[kind]
    types = (NUMBERS.get(each, c.c_void_p) for each in parameters.values())
    return c.CFUNCTYPE(NUMBERS[result], *types)


def pointee(kind):
    return re.sub(r"\s*(const )?\*$", "", kind)


def handle_kind(kind):
    """`graph` for `const rgm_graph *`, and None for what is not a handle."""
    found = re.fullmatch(r"(?:const )?(?:rgm_(?!node)(\w+)|(gsl_rng)) \*", kind)
    return found and kind not in STRUCTS and (found[1] or found[2])


def is_output(kind):
    return kind.endswith("**") or (kind.endswith("*") and pointee(kind) in NUMBERS)


def slots(function):
    """The function's parameters and its options' fields, with their types."""
    parameters = FUNCTIONS[function][1]
    fields = next((STRUCTS[kind] for kind in parameters.values() if kind in STRUCTS), {})
    return {**parameters, **{f"options.{name}": kind for name, kind in fields.items()}}
