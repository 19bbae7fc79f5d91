"""Which of all the collisions of two gliders lives longest?"""

from collections.abc import Iterator

import coordlife as cl


def collisions() -> Iterator[cl.Pattern]:
    """A glider, and another from the side or head on, in each lane and timing that may hit."""
    glider = cl.Pattern("bo$2bo$3o!")
    for turn, start in [("flip_x", 0), ("rot180", 20)]:
        for phase in range(4):
            other = glider[phase].transform(turn)
            for lane in range(-10, 11):
                yield glider | other.shift(20, start + lane)


if __name__ == "__main__":
    longest = max(collisions(), key=lambda pair: pair.census().generation)
    print(longest.rle(), longest.census())
