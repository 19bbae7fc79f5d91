//! What reflectors, eaters and conduits do, and where they fit.

use coordlife::circuit::{self, Fit, Fits, Obstacle, Part};
use coordlife::{Cell, Colony, Error, Pattern, Rect, Symmetry};

use crate::{after, built_in, pattern};

fn part(name: &str) -> Part {
    Part::of(&built_in(name), |_| true).unwrap().unwrap()
}

fn fits(part: &Part, scene: &Pattern, near: impl Into<Cell>) -> Fits {
    circuit::fits(part, scene, near.into(), |_| true).unwrap()
}

/// Gliders that fly south-east through (0, 0), one in each `period`.
fn stream(period: u64, count: u64) -> Pattern {
    let glider = pattern("bo$2bo$3o!").colony.translated(-200, -200).unwrap().into();
    let gliders = (0..count).map(|index| after(&glider, index * period).colony());
    gliders.fold(Colony::default(), |all, glider| all.union(&glider)).into()
}

fn with(scene: &Pattern, fit: &Fit) -> Pattern {
    assert!(scene.colony.intersection(&fit.body).is_empty());
    scene.with_colony(scene.colony.union(&fit.body))
}

#[track_caller]
fn assert_holds(scene: &Pattern, generation: u64, cells: &Colony) {
    assert!(cells.difference(&after(scene, generation).colony()).is_empty());
}

#[test]
fn a_part_says_what_it_does() {
    for (name, does) in [
        ("Eater 1", "eats a glider"),
        ("Snark", "turns a glider right"),
        ("Boojum reflector", "turns a glider back"),
        ("Buckaroo", "turns a glider right"),
        ("Syringe", "turns a glider into a Herschel"),
        ("45-degree MWSS-to-G", "turns an MWSS into a glider"),
        ("L156", "turns a Herschel left, and gives a glider"),
    ] {
        assert_eq!(part(name).to_string(), does, "{name}");
    }
}

#[test]
fn a_conduit_takes_the_generations_in_its_name() {
    // The last two need the glider of their output to clear up.
    for (name, generations) in [("R64", 64), ("F117", 117), ("F171", 171), ("Bx222", 222)] {
        let way = &part(name).ways[0];
        assert_eq!((way.outputs[0].signal, way.outputs[0].generation), ("Herschel", generations));
    }
}

#[test]
fn the_ports_are_where_the_signals_really_are() {
    for name in ["Eater 2", "Snark", "P8 bouncer", "Pentadecathlon"] {
        let part = part(name);
        let body = Pattern::from(part.body.clone());
        for way in &part.ways {
            let start = way.input.generation;
            let fed = after(&body, start).colony().union(&way.input.cells).into();
            for output in &way.outputs {
                assert_holds(&fed, output.generation - start, &output.cells);
            }
            let left = after(&fed, way.finish - start).colony();
            let whole = after(&body, way.finish).colony();
            assert_eq!(left.toggled(&whole).population(), 5 * way.outputs.len() as u128, "{name}");
        }
    }
}

#[test]
fn a_part_is_known_however_it_is_turned_and_without_its_sample() {
    let snark = part("Snark");
    let drawn =
        Part::of(&snark.body.union(&snark.ways[0].input.cells).into(), |_| true).unwrap().unwrap();
    assert_eq!((&drawn.body, drawn.ways.len(), drawn.ways[0].is_drawn), (&snark.body, 1, true));
    for (symmetry, side) in [(Symmetry::Clockwise, "right"), (Symmetry::MirrorX, "left")] {
        let body = snark.body.transformed(symmetry, Cell::new(1 << 50, -77)).unwrap();
        let turned = Part::of(&body.clone().into(), |_| true).unwrap().unwrap();
        assert_eq!(turned.to_string(), format!("turns a glider {side}"));
        assert_eq!((&turned.body, turned.ways.len(), turned.ways[0].is_drawn), (&body, 1, false));
    }
}

#[test]
fn a_herschel_may_be_drawn_in_marks() {
    let conduit = part("R64");
    let colony = conduit.body.union(&conduit.ways[0].input.cells.with_state(4));
    let marked = Pattern { rule: "LifeHistory".parse().unwrap(), ..colony.into() };
    assert_eq!(Part::of(&marked, |_| true).unwrap().unwrap().ways[0], conduit.ways[0]);
}

#[test]
fn other_things_are_no_parts() {
    let far = "x = 1, y = 1\n2o$2o1000000$2o$2o!";
    let others = ["x = 0, y = 0\n!", far, "x = 2, y = 2, rule = B0/S8\n2o$2o!"].map(pattern);
    let named = ["glider", "acorn", "glider gun", "block", "blinker"].map(built_in);
    for other in others.iter().chain(&named) {
        assert_eq!(Part::of(other, |_| true).unwrap(), None);
    }
    assert!(matches!(Part::of(&built_in("Snark"), |_| false), Err(Error::Cancelled)));
}

#[test]
fn a_snark_turns_a_whole_stream_either_way() {
    let (snark, scene) = (part("Snark"), stream(43, 12));
    let places = fits(&snark, &scene, (3, -2)).places;
    let mut turns = Vec::from_iter(places.iter().map(|fit| fit.way.to_string()));
    turns.sort();
    assert_eq!(turns, ["turns a glider left", "turns a glider right"]);
    for fit in &places {
        let scene = with(&scene, fit);
        assert_holds(&scene, fit.way.input.generation, &fit.way.input.cells);
        assert_holds(&scene, fit.way.outputs[0].generation + 11 * 43, &fit.way.outputs[0].cells);
        assert_eq!(after(&scene, 2000).colony().toggled(&fit.body).population(), 12 * 5);

        let turned = Part::of(&fit.body.clone().into(), |_| true).unwrap().unwrap();
        assert_eq!(fits(&turned, &stream(43, 12), (3, -2)).places[0].symmetry, Symmetry::Identity);
    }
}

#[test]
fn a_periodic_part_takes_the_phase_of_the_gliders_that_a_gun_will_send() {
    let gun = built_in("glider gun");
    let lane = after(&gun, 400).colony().bounds().unwrap().bottom_right();
    let places = fits(&part("Buckaroo"), &gun, lane).places;
    assert!(places.len() >= 2);
    for fit in &places {
        let output = &fit.way.outputs[0];
        assert_holds(&with(&gun, fit), output.generation + 3000, &output.cells);
    }
}

#[test]
fn a_part_slides_along_the_lane_to_find_room() {
    let (snark, stream) = (part("Snark"), stream(100, 3));
    let first = fits(&snark, &stream, (0, 0)).places.remove(0);
    let scene = with(&stream, &first);
    // The first Snark ends the stream, so the second must stand before it.
    let second = &fits(&snark, &scene, (0, 0)).places[0];
    let bodies = first.body.union(&second.body);
    assert!(second.way.input.generation < first.way.input.generation);
    assert_eq!(after(&with(&scene, second), 2000).colony().toggled(&bodies).population(), 15);
}

#[test]
fn a_conduit_takes_the_herschel_that_another_will_give() {
    let (first, next) = (part("R64"), part("F117"));
    let (way, scene) = (&first.ways[0], built_in("R64"));
    let fit = &fits(&next, &scene, way.outputs[0].cells.bounds().unwrap().centre()).places[0];
    assert_eq!(fit.way.input.cells, way.outputs[0].cells);
    assert_eq!(fit.way.outputs[0].generation, 64 + 117);
    assert_holds(&with(&scene, fit), 64 + 117, &fit.way.outputs[0].cells);
}

#[test]
fn an_eater_needs_a_gap_in_the_middle_of_a_huge_stream() {
    let huge = Pattern::from(after(&built_in("glider gun"), 1 << 40).colony());
    let near = huge.colony.bounds().unwrap().centre();
    let Fits { places, obstacle, cramped } = fits(&part("Eater 1"), &huge, near);
    assert_eq!((places, obstacle), (Vec::new(), Some(Obstacle::NoGap)));

    let (fit, area) = (&cramped[0], Rect::of_cell(near).grown(500));
    let scene = with(&huge.colony.inside(area).difference(&fit.displaced).into(), fit);
    let corner = fit.body.bounds().unwrap().bottom_right();
    let downstream = Rect::spanning(corner.offset(1, 1), corner.offset(100, 100));
    assert!(!scene.colony.inside(downstream).is_empty());
    assert!(after(&scene, 1000).colony().inside(downstream).is_empty());
    assert!(fit.displaced.population() <= 10);
}

#[test]
fn a_part_that_fits_nowhere_says_why() {
    let snark = part("Snark");
    let obstacle = |part, scene: &Pattern, near| fits(part, scene, near).obstacle;
    assert_eq!(obstacle(&snark, &stream(43, 8), (0, 0)), None);
    assert_eq!(obstacle(&snark, &stream(42, 8), (0, 0)), Some(Obstacle::TooDense));
    assert_eq!(obstacle(&snark, &stream(43, 8), (200, 0)), Some(Obstacle::NoStream("glider")));
    let bouncer = part("P8 bouncer");
    assert_eq!(obstacle(&bouncer, &stream(60, 8), (0, 0)), Some(Obstacle::OutOfStep(8)));
    let high_life = Pattern { rule: "B36/S23".parse().unwrap(), ..stream(43, 8) };
    assert_eq!(obstacle(&snark, &high_life, (0, 0)), Some(Obstacle::OtherRule));

    let block = pattern("2o$2o!").colony;
    let hedge = (-20..20).flat_map(|step| [(4 * step + 8, 4 * step), (4 * step, 4 * step + 8)]);
    let hedged =
        hedge.fold(stream(43, 2).colony, |all, (x, y)| all.union(&block.translated(x, y).unwrap()));
    assert_eq!(obstacle(&snark, &hedged.into(), (0, 0)), Some(Obstacle::NoRoom));
}
