"""What the analyses return. The attributes are the keys of the command line's JSON."""

import json
from base64 import b64encode
from dataclasses import dataclass, field, fields
from urllib.parse import quote

from ._native import Pattern


@dataclass(frozen=True, kw_only=True)
class Growth:
    """A `gun`, a `rake`, a `puffer` or `quadratic`, with the period and speed of its engine."""

    kind: str
    period: int | None
    speed: str | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Identity:
    """What a pattern is. Whatever does not apply to its kind is `None`.

    The kind is `still life`, `oscillator`, `spaceship`, `dies` or `not periodic`.
    """

    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    min_population: int | None = None
    max_population: int | None = None
    mod: int | None = None
    heat: float | None = None
    rotor: int | None = None
    stator: int | None = None
    volatility: float | None = None
    generation: int | None = None
    already_empty: bool | None = None
    searched: int | None = None
    growth: Growth | None = None

    @classmethod
    def _from_json(cls, report: str) -> "Identity":
        keys = json.loads(report)
        growth = keys.pop("growth", None)
        return cls(**keys, growth=Growth(**growth) if growth else None)

    def __repr__(self) -> str:
        values = ((key.name, getattr(self, key.name)) for key in fields(self))
        known = (f"{name}={value!r}" for name, value in values if value is not None)
        return f"Identity({', '.join(known)})"


@dataclass(frozen=True, kw_only=True)
class Census:
    """What a pattern becomes. The fate is `settled`, `growing` or `unsettled`.

    If it settled, `generation` is the first at which it had, and `objects` counts them by apgcode.
    If it was `already_settled`, `generation` is the pattern's own. `names` has the library's names
    for the objects, and `name` its name for the whole pattern.
    """

    fate: str
    generation: int
    already_settled: bool = False
    population: int
    objects: dict[str, int]
    names: dict[str, str]
    name: str | None = None

    @classmethod
    def _from_json(cls, report: str) -> "Census":
        return cls(**json.loads(report))


@dataclass(frozen=True, kw_only=True)
class Longest:
    """The generation at which the longest-lived soup of a search settled, and its index."""

    generation: int
    index: int


@dataclass(frozen=True, kw_only=True)
class Haul:
    """What a search found. `text` is the file that `coordlife search --output` would write."""

    rule: str
    symmetry: str
    root: str
    soups: int
    indices: list[tuple[int, int]]
    objects: dict[str, int]
    notable: dict[str, int]
    samples: dict[str, list[int]] = field(repr=False)
    names: dict[str, str] = field(repr=False)
    longest: Longest | None
    text: str = field(repr=False)

    @classmethod
    def _from_json(cls, report: str, text: str) -> "Haul":
        keys = json.loads(report)
        indices = [(first, last) for first, last in keys.pop("indices")]
        longest = keys.pop("longest")
        return cls(
            **keys, indices=indices, longest=Longest(**longest) if longest else None, text=text
        )

    def soup(self, index: int) -> Pattern:
        """The soup of an index, such as one of the samples."""
        return Pattern(f"soup:{self.symmetry}/{quote(self.root)}{index}", self.rule)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A pattern of the library. Whatever is not known, or does not apply to its kind, is `None`."""

    name: str
    other_names: tuple[str, ...]
    kind: str
    period: int | None
    speed: str | None
    population: int
    discoverer: str | None
    year: int | None
    rule: str
    apgcode: str | None = field(repr=False)
    description: str = field(repr=False)

    @classmethod
    def _all_from_json(cls, report: str) -> list["Entry"]:
        entries = json.loads(report)["patterns"]
        return [cls(**keys | {"other_names": tuple(keys["other_names"])}) for keys in entries]

    @property
    def pattern(self) -> Pattern:
        """Its cells, under its rule."""
        return Pattern._from_library(self.name)


@dataclass(frozen=True)
class Animation:
    """The bytes of a GIF that loops, which a notebook shows."""

    gif: bytes = field(repr=False)

    def _repr_html_(self) -> str:
        return f'<img alt="A run" src="data:image/gif;base64,{b64encode(self.gif).decode()}">'
