"""coordlife beside lifelib, on one thread. It needs `pip install . python-lifelib==2.5.6`."""

import importlib
import runpy
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import coordlife as cl

SOUPS = 10_000
GENERATIONS = 1000
# Every collision has settled by then, and all of their ash has a period that divides this.
SETTLED = 1024
PERIOD = 12


def lifespan(pattern: Any) -> int:
    """lifelib has no lifespan, so this halves its way to where the population stops changing."""

    def populations(generation: int) -> list[int]:
        later = pattern[generation]
        return [later.population, later[PERIOD].population]

    final = populations(SETTLED * PERIOD)
    low, high = 0, SETTLED // PERIOD + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if populations(middle * PERIOD) == final else (middle + 1, high)
    return low * PERIOD


def best_of_three(work: Callable[[], object]) -> tuple[float, object]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def compare(title: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    our_time, our_answer = best_of_three(ours)
    their_time, their_answer = best_of_three(theirs)
    if our_answer != their_answer:
        raise SystemExit(f"{title}: coordlife found {our_answer}, and lifelib {their_answer}")
    print(f"{title}: {our_time:.3f} s, lifelib {their_time:.3f} s, {their_time / our_time:.1f}x")


def main() -> None:
    cl.set_limits(threads=1)
    session = importlib.import_module("lifelib").load_rules("b3s23")

    def in_lifelib(texts: list[str]) -> list[Any]:
        """In a new tree, which remembers nothing of the round before."""
        tree = session.lifetree(n_layers=1)
        return [tree.pattern(text) for text in texts]

    example = runpy.run_path(str(Path(__file__).parents[1] / "docs/examples/collisions.py"))
    pairs = [pair.rle() for pair in example["collisions"]()]
    compare(
        "The longest collision",
        lambda: max(map(cl.Pattern, pairs), key=lambda p: p.census().generation)[
            SETTLED
        ].population,
        lambda: max(in_lifelib(pairs), key=lifespan)[SETTLED].population,
    )
    soups = [cl.Pattern("soup:16x16", seed=seed).rle() for seed in range(SOUPS)]
    compare(
        f"{SOUPS} soups for {GENERATIONS} generations",
        lambda: sum(cl.Pattern(soup)[GENERATIONS].population for soup in soups),
        lambda: sum(soup[GENERATIONS].population for soup in in_lifelib(soups)),
    )


if __name__ == "__main__":
    main()
