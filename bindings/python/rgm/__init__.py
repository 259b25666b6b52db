"""Random graph models: sample a graph, fit a model, test a graph against a null model.

>>> import rgm
>>> graph = rgm.sample("watts-strogatz n=300 k=6 p=0.1", seed=1)
>>> graph.edges.shape
(900, 2)
>>> rgm.motifs(graph, size=3, seed=1).motifs.name.tolist()
['path', 'triangle']

A `seed` is an integer from 0 to 2^64-1, a NumPy Generator to draw one from, or None for one from
the system. Results never depend on `threads`.
"""

from . import _abi, models, samplers
from ._attributes import Attributes
from ._context import settings
from ._ergm import ErgmFit
from ._errors import (
    ArgumentError,
    CancelledError,
    CountOverflowError,
    DataError,
    Error,
    FileError,
    FormatError,
    MemoryLimitError,
    Note,
)
from ._files import read, read_column
from ._fit import fit, gof
from ._graph import Graph, is_graphical
from ._model import Model, rewire, sample, samples, stream, theory
from ._motifs import census, instances
from ._node_stats import coreness, node_table, strengths, weighted_clustering
from ._null import compare, motifs, small_world, sweep, test
from ._orbits import edge_orbits, graphlet_distance, graphlet_distances, orbits, triad_roles
from ._powerlaw import powerlaw, powerlaw_sample
from ._project import backbone, project
from ._result import Fit, Result, Table, registry
from ._stats import (
    assortativity,
    components,
    degree_table,
    diameter,
    distances,
    four_cycles,
    local_clustering,
    mean_clustering,
    mean_distance,
    reciprocity,
    stats,
    transitivity,
    triangles,
)
from .samplers import *  # noqa: F403

__version__ = "1.1.0"
library_version: str = _abi.library.rgm_version().decode()
library_path: str = _abi.library._name

__all__ = [
    "ArgumentError",
    "Attributes",
    "CancelledError",
    "CountOverflowError",
    "DataError",
    "ErgmFit",
    "Error",
    "FileError",
    "Fit",
    "FormatError",
    "Graph",
    "MemoryLimitError",
    "Model",
    "Note",
    "Result",
    "Table",
    "assortativity",
    "backbone",
    "census",
    "compare",
    "components",
    "coreness",
    "degree_table",
    "diameter",
    "distances",
    "edge_orbits",
    "fit",
    "four_cycles",
    "gof",
    "graphlet_distance",
    "graphlet_distances",
    "instances",
    "is_graphical",
    "library_path",
    "library_version",
    "local_clustering",
    "mean_clustering",
    "mean_distance",
    "models",
    "motifs",
    "node_table",
    "orbits",
    "powerlaw",
    "powerlaw_sample",
    "project",
    "read",
    "read_column",
    "reciprocity",
    "registry",
    "rewire",
    "sample",
    "samples",
    "settings",
    "small_world",
    "stats",
    "stream",
    "strengths",
    "sweep",
    "test",
    "theory",
    "transitivity",
    "triad_roles",
    "triangles",
    "weighted_clustering",
]
__all__ += samplers.__all__
