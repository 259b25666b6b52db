"""A function for each model in the library's registry, which makes it: `gnm(n=10, m=7)`."""

from ._keywords import functions

globals().update(made := functions(__name__, sampling=False))
__all__ = list(made)
