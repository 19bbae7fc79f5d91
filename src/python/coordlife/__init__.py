"""Conway's Game of Life, and many other rules, on a plane with no edge.

>>> glider = Pattern("bo$2bo$3o!")
>>> glider[4] == glider.shift(1, 1)
True
>>> glider.identify().apgcode
'xq4_153'
"""

from ._native import LimitError, Pattern, __version__, search, set_limits
from .results import Animation, Census, Growth, Haul, Identity, Longest

__all__ = [
    "Animation",
    "Census",
    "Growth",
    "Haul",
    "Identity",
    "LimitError",
    "Longest",
    "Pattern",
    "__version__",
    "search",
    "set_limits",
]
