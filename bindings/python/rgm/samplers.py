"""A function for each model in the library's registry, which draws a graph from it:
`gnm(n=10, m=7, seed=1)`. The package exports them all."""

from ._keywords import functions

globals().update(made := functions(__name__, sampling=True))
__all__ = list(made)
