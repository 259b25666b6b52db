# Written by write_stubs.py, from the library's registry.
from ._context import Seed
from ._files import Source
from ._formulas import Graphs
from ._graph import Graph
from ._keywords import Vector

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
    n: int,
    p: float,
    *,
    directed: bool = False,
    loops: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def gnm(
    n: int,
    m: int,
    *,
    directed: bool = False,
    loops: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def watts_strogatz(
    n: int,
    k: int,
    p: float,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def barabasi_albert(
    n: int,
    m: int,
    order: Vector | None = None,
    *,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def price(
    n: int,
    c: int,
    a: float,
    order: Vector | None = None,
    *,
    directed: bool = False,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def configuration(
    degrees: Vector,
    in_degrees: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def chung_lu(
    weights: Vector,
    in_weights: Vector | None = None,
    *,
    directed: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def beta(
    weights: Vector,
    in_weights: Vector | None = None,
    *,
    directed: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def block(
    sizes: Vector,
    probabilities: Vector,
    order: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def degree_block(
    blocks: Vector,
    weights: Vector,
    edges: Vector,
    in_weights: Vector | None = None,
    *,
    directed: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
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
    threads: int | None = None,
) -> Graph: ...
def regular(
    n: int, d: int, *, directed: bool = False, seed: Seed = None, threads: int | None = None
) -> Graph: ...
def newman_watts(
    n: int,
    k: int,
    p: float,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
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
    threads: int | None = None,
) -> Graph: ...
def geometric(
    n: int,
    r: float,
    dimension: int | None = None,
    torus: int | None = None,
    *,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def hyperbolic(
    n: int,
    exponent: float,
    mean_degree: float | None = None,
    temperature: float | None = None,
    radius: float | None = None,
    *,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def holme_kim(
    n: int,
    m: int,
    p: float,
    order: Vector | None = None,
    *,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def rmat(
    scale: int,
    m: int,
    probabilities: Vector | None = None,
    *,
    directed: bool = False,
    loops: bool = False,
    multi: bool = False,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
def tree(
    n: int, *, directed: bool = False, seed: Seed = None, threads: int | None = None
) -> Graph: ...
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
    threads: int | None = None,
) -> Graph: ...
def two_mode_beta(
    weights: Vector,
    second_weights: Vector,
    order: Vector | None = None,
    *,
    seed: Seed = None,
    threads: int | None = None,
) -> Graph: ...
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
    threads: int | None = None,
) -> Graph: ...
