"""Times `auto` against each named engine, on every pattern under some folders.

    python benches/auto.py target/release/coordlife /usr/share/golly/Patterns

Each pattern is run for just enough generations that the faster named engine takes a tenth of a
second. A ratio is the time of `auto` over that engine's, each the best of its rounds.
"""

import argparse
import json
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

NAMED = ["hashlife", "tiles"]
SUFFIXES = {".rle", ".mc", ".lif", ".gz"}
MIN_SECONDS = 0.1
MAX_POWER = 40
TARGET = 1.3


@dataclass
class Result:
    seconds: float
    engine: str
    population: int


@dataclass
class Bench:
    program: Path
    threads: int

    def run(self, pattern: Path, generations: int, engine: str, limit: float) -> Result | None:
        """There is no result if the engine refuses the pattern, or takes longer than `limit`."""
        options = {"--gens": generations, "--engine": engine, "--threads": self.threads}
        words = [str(word) for option in options.items() for word in option]
        command = [str(self.program), "run", str(pattern), "--json", *words]
        try:
            report = json.loads(subprocess.run(command, capture_output=True, timeout=limit).stdout)
        except (subprocess.TimeoutExpired, json.JSONDecodeError):
            return None
        return Result(report["seconds"], report["engine"], report["population"])

    def longer_than_a_moment(self, pattern: Path) -> tuple[int, Result] | None:
        """The generations at which even the faster engine takes MIN_SECONDS, with its result."""
        engines, power = list(NAMED), 8
        while power <= MAX_POWER:
            results: list[Result] = []
            for engine in list(engines):
                result = self.run(pattern, 1 << power, engine, 0.5 if results else 5)
                if result and result.seconds < MIN_SECONDS:
                    engines.sort(key=lambda other: other != result.engine)
                    power += 3 if result.seconds < MIN_SECONDS / 10 else 1
                    break
                results += [result] if result else []
            else:
                best = min(results, key=lambda result: result.seconds, default=None)
                return (1 << power, best) if best else None
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--every", type=int, default=1, help="take only every so many patterns")
    arguments = parser.parse_args()
    bench = Bench(arguments.program, arguments.threads)
    files = [path for folder in arguments.folders for path in sorted(folder.rglob("*"))]
    ratios, fickle = [], 0
    for pattern in [path for path in files if path.suffix in SUFFIXES][:: arguments.every]:
        if not (found := bench.longer_than_a_moment(pattern)):
            continue
        generations, first = found
        named = [first]
        auto: list[Result] = []
        for _ in range(arguments.rounds):
            for results, engine in [(auto, "auto"), (named, first.engine)]:
                result = bench.run(pattern, generations, engine, 60)
                assert result and result.population == first.population, (pattern, engine)
                results.append(result)
        best, own = (min(result.seconds for result in results) for results in (named, auto))
        ended_on = sorted({result.engine for result in auto})
        ratios.append(own / best)
        fickle += len(ended_on) > 1
        print(
            f"{pattern.name:44} {generations:>14} {first.engine:>8} {best:7.3f} s"
            f" | auto {own:7.3f} s {own / best:5.2f}x, on {' or '.join(ended_on)}",
            flush=True,
        )
    print(
        f"{len(ratios)} patterns: median {statistics.median(ratios):.2f}x,"
        f" worst {max(ratios):.2f}x. {sum(ratio > TARGET for ratio in ratios)} are over {TARGET}x,"
        f" and {fickle} did not always end on one engine."
    )


if __name__ == "__main__":
    main()
