# Written by write_stubs.py, from the library's registry.
from ._context import Seed
from ._files import Source
from ._formulas import Graphs
from ._keywords import Vector
from ._model import Model

__all__ = [
    "attachment",
    "barabasi_albert",
    "beta",
    "block",
    "chung_lu",
    "communities",
    "configuration",
    "degree_block",
    "ergm",
    "geometric",
    "gnm",
    "gnp",
    "holme_kim",
    "hyperbolic",
    "newman_watts",
    "price",
    "regular",
    "rmat",
    "tree",
    "two_mode",
    "two_mode_beta",
    "watts_strogatz",
]

def gnp(
    n: int, p: float, *, directed: bool = False, loops: bool = False, seed: Seed = None
) -> Model: ...
def gnm(
    n: int, m: int, *, directed: bool = False, loops: bool = False, seed: Seed = None
) -> Model: ...
def watts_strogatz(
    n: int,
    k: int,
    p: float,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def barabasi_albert(
    n: int, m: int, order: Vector | None = None, *, multi: bool = False, seed: Seed = None
) -> Model: ...
def price(
    n: int,
    c: int,
    a: float,
    order: Vector | None = None,
    *,
    directed: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def configuration(
    degrees: Vector,
    in_degrees: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def chung_lu(
    weights: Vector, in_weights: Vector | None = None, *, directed: bool = False, seed: Seed = None
) -> Model: ...
def beta(
    weights: Vector, in_weights: Vector | None = None, *, directed: bool = False, seed: Seed = None
) -> Model: ...
def block(
    sizes: Vector,
    probabilities: Vector,
    order: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    seed: Seed = None,
) -> Model: ...
def degree_block(
    blocks: Vector,
    weights: Vector,
    edges: Vector,
    in_weights: Vector | None = None,
    *,
    directed: bool = False,
    seed: Seed = None,
) -> Model: ...
def communities(
    n: int,
    mean_degree: float,
    exponent: float,
    size_exponent: float,
    mixing: float,
    max_degree: float | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    *,
    seed: Seed = None,
) -> Model: ...
def regular(n: int, d: int, *, directed: bool = False, seed: Seed = None) -> Model: ...
def newman_watts(
    n: int,
    k: int,
    p: float,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def attachment(
    n: int,
    m: int,
    exponent: float,
    a: float | None = None,
    order: Vector | None = None,
    *,
    directed: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def geometric(
    n: int, r: float, dimension: int | None = None, torus: int | None = None, *, seed: Seed = None
) -> Model: ...
def hyperbolic(
    n: int,
    exponent: float,
    mean_degree: float | None = None,
    temperature: float | None = None,
    radius: float | None = None,
    *,
    seed: Seed = None,
) -> Model: ...
def holme_kim(
    n: int, m: int, p: float, order: Vector | None = None, *, seed: Seed = None
) -> Model: ...
def rmat(
    scale: int,
    m: int,
    probabilities: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
) -> Model: ...
def tree(n: int, *, directed: bool = False, seed: Seed = None) -> Model: ...
def two_mode(
    n1: int | None = None,
    n2: int | None = None,
    p: float | None = None,
    m: int | None = None,
    degrees: Vector | None = None,
    second_degrees: Vector | None = None,
    order: Vector | None = None,
    *,
    seed: Seed = None,
) -> Model: ...
def two_mode_beta(
    weights: Vector, second_weights: Vector, order: Vector | None = None, *, seed: Seed = None
) -> Model: ...
def ergm(
    formula: str,
    coefficients: Vector,
    n: int | None = None,
    nodes: Source | None = None,
    graph: Source | None = None,
    constraints: str | None = None,
    burn_in: int | None = None,
    spacing: int | None = None,
    missing: Source | None = None,
    *,
    directed: bool = False,
    graphs: Graphs | None = None,
    seed: Seed = None,
) -> Model: ...
