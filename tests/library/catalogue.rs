//! The library of patterns. Each stamp does what it is said to do.

mod naming;
mod searching;
mod table;

use coordlife::analysis::{Identity, census, identify};
use coordlife::catalogue;

use crate::{after, built_in, pattern};

#[test]
fn those_that_repeat() {
    let motions = [
        ("blinkers", 2, (0, 0)),
        ("eater", 1, (0, 0)),
        ("flying machine", 12, (-6, 0)),
        ("octagon", 5, (0, 0)),
        ("pentadecathlon", 15, (0, 0)),
        ("queen bee", 30, (0, 0)),
        ("Snark", 1, (0, 0)),
        ("eater 2", 1, (0, 0)),
        ("buckaroo", 30, (0, 0)),
        ("glider", 4, (1, 1)),
        ("lightweight spaceship", 4, (-2, 0)),
        ("middleweight spaceship", 4, (-2, 0)),
        ("heavyweight spaceship", 4, (-2, 0)),
    ];
    for (name, period, shift) in motions {
        let Ok(Identity::Periodic(found)) =
            identify(&built_in(name), &Default::default(), |_| true)
        else {
            panic!("{name}")
        };
        assert_eq!((found.period, (found.dx, found.dy)), (period, shift), "{name}");
    }
}

#[test]
fn those_that_settle() {
    for (name, generation, population) in [
        ("acorn", 5206, 633),
        ("diehard", 130, 0),
        ("Herschel", 128, 24),
        ("B-heptomino", 148, 28),
        ("pi-heptomino", 173, 55),
        ("methuselah", 243, 46),
        ("R-pentomino", 1103, 116),
    ] {
        let census = census(&built_in(name), &Default::default(), |_| true).unwrap();
        assert_eq!((census.generation, census.population), (generation, population), "{name}");
    }
    assert_eq!(after(&built_in("collision"), 1000).population(), 72);
    assert_eq!(after(&built_in("puffer train"), 1000).population(), 2734);
}

#[test]
fn the_guns() {
    // Two periods, since a lightweight spaceship's population alternates.
    for (name, period, cells) in
        [("glider gun", 30, 2 * 5), ("new gun", 46, 2 * 5), ("spaceship generator", 46, 2 * 9)]
    {
        let early = after(&built_in(name), 10 * period).colony();
        let late = after(&built_in(name), 12 * period).colony();
        let gun = built_in(name).colony.bounds().unwrap();
        assert_eq!(early.inside(gun), late.inside(gun), "{name}");
        assert_eq!(late.population() - early.population(), cells, "{name}");
    }
}

#[test]
fn the_letters_are_whittakers() {
    assert_eq!(
        catalogue::lettered().map(|(letter, _)| letter).collect::<String>(),
        "ABCDEFGMNOPQRSTWXYZ"
    );
}

#[test]
fn the_snark_turns_a_glider_as_it_says() {
    let snark = built_in("Snark").colony;
    let glider = pattern("b2o$obo$2bo!").colony.translated(2, 20).unwrap();
    let later = after(&snark.union(&glider).into(), 400).colony();
    let gone = later.toggled(&snark);
    assert_eq!(gone.population(), 5);
    assert!(gone.cells().all(|cell| cell.x > 60 && cell.y > 60), "{gone:?}");
}
