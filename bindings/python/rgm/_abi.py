"""The C library through ctypes: its prototypes, constants, structs and handles."""

import ctypes
from ctypes import c_void_p
from functools import cache
from typing import Any

import numpy as np

from ._declarations import *  # noqa: F403
from ._declarations import CALLBACKS, FUNCTIONS, STRUCTS
from ._locate import load

library = load()

TYPES: dict[str, Any] = {
    "void": None,
    "int": ctypes.c_int,
    "int32": ctypes.c_int32,
    "int64": ctypes.c_int64,
    "uint8": ctypes.c_uint8,
    "uint32": ctypes.c_uint32,
    "uint64": ctypes.c_uint64,
    "size": ctypes.c_size_t,
    "double": ctypes.c_double,
    "text": ctypes.c_char_p,
    "address": c_void_p,
    "output": ctypes.POINTER(c_void_p),
}


def declare(name: str, kinds: str) -> None:
    try:
        function = getattr(library, name)
    except AttributeError:
        raise ImportError(f"{library._name} lacks {name}; install a newer librgm") from None
    function.restype, *function.argtypes = [TYPES[kind] for kind in kinds.split()]


for entry in FUNCTIONS.items():
    declare(*entry)


@cache
def callback_type(name: str) -> Any:
    """The prototype of the callback rgm_<name>."""
    return ctypes.CFUNCTYPE(*(TYPES[kind] for kind in CALLBACKS[f"rgm_{name}"].split()))


def destructor(kind: str) -> Any:
    """rgm_<kind>_free as a method. It runs no bytecode, in which Ctrl-C could strike and be lost:
    Python drops the exceptions of __del__."""
    method = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)
    return method(("PyInstanceMethod_New", ctypes.pythonapi))(getattr(library, f"rgm_{kind}_free"))


class Handle(c_void_p):
    """Owns what a call puts in it, from that moment on, so no exception can leak it."""

    __del__: Any

    def close(self) -> None:
        self.__del__()
        self.value = None


class AttributeHandle(Handle):
    __del__ = destructor("attribute")


class ContextHandle(Handle):
    __del__ = destructor("context")


class GraphHandle(Handle):
    __del__ = destructor("graph")


class ModelHandle(Handle):
    __del__ = destructor("model")


class ResultHandle(Handle):
    __del__ = destructor("result")


library.rgm_context_new.restype = ContextHandle


@cache
def struct_type(name: str) -> Any:
    fields = (field.split(":") for field in STRUCTS[f"rgm_{name}"].split())
    layout = [(field, TYPES[kind]) for field, kind in fields]
    # With no __dict__, a field that the header lacks is an error and not a new attribute.
    return type(name, (ctypes.Structure,), {"_fields_": layout, "__slots__": ("kept",)})


def struct(kind: str, /, **fields: object) -> Any:
    """A pointer to a new rgm_<kind>, with its size set. It keeps alive the arrays and handles that
    its fields point to."""
    layout = struct_type(kind)
    made = layout(ctypes.sizeof(layout))
    made.kept = fields
    for name, value in fields.items():
        if isinstance(value, np.ndarray):
            value = value.ctypes.data
        elif isinstance(value, ctypes.Array):
            value = ctypes.addressof(value)
        setattr(made, name, value)
    return ctypes.byref(made)


def options(kind: str, /, **fields: object) -> Any:
    """struct(), for rgm_<kind>_options."""
    return struct(f"{kind}_options", **fields)


def pointers(handles: list[Any]) -> Any:
    """A C array of handles, which keeps them alive, or None if there are none."""
    if not handles:
        return None
    array: Any = (c_void_p * len(handles))(*handles)
    array.kept = handles
    return array
