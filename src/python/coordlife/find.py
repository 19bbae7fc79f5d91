"""Ask for a pattern. Each function gives a `Finder`, which is an iterator of the answers.

>>> next(oscillator(period=2, size=(3, 3))).identify().name
'blinker'
"""

from ._native import Finder

__all__ = ["catalyst", "collision", "oscillator", "parent", "ship", "stable", "still_life"]

oscillator = Finder.oscillator
ship = Finder.ship
still_life = Finder.still_life
stable = Finder.stable
parent = Finder.parent
collision = Finder.collision
catalyst = Finder.catalyst
