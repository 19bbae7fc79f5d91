"""Conway's Game of Life, and many other rules, on a plane with no edge.

>>> glider = Pattern("bo$2bo$3o!")
>>> glider[4] == glider.shift(1, 1)
True
>>> glider.identify().apgcode
'xq4_153'
"""

from . import find
from ._native import Finder, LimitError, Pattern, __version__, library, search, set_limits
from .results import Animation, Census, Entry, Growth, Haul, Identity, Longest

__all__ = [
    "Animation",
    "Census",
    "Entry",
    "Finder",
    "Growth",
    "Haul",
    "Identity",
    "LimitError",
    "Longest",
    "Pattern",
    "__version__",
    "find",
    "library",
    "search",
    "set_limits",
]
