//! Reflectors, eaters and conduits show their ports, and snap to a stream.

use coordlife::catalogue;

use super::*;
use crate::explorer::tab::scene::GhostKind;

impl Sitting {
    fn ghost_kinds(&mut self) -> Vec<GhostKind> {
        self.scene().ghosts.iter().map(|ghost| ghost.kind).collect()
    }
}

/// A gun's stream, with the cursor some way along it.
fn beside_a_gun(name: &str) -> Sitting {
    let gun = catalogue::find(name).unwrap().pattern();
    let gliders =
        after(&gun, 360).difference(&gun.colony).outside(gun.colony.bounds().unwrap().grown(30));
    let Cell { x, y } = gliders.cells().next().unwrap();
    let mut sitting = Sitting::new(launch(Some(gun)));
    sitting.press("L").answer("Ctrl+L", format!("{},{}", x + 7, y));
    sitting
}

#[test]
fn one_key_puts_a_snark_where_it_turns_every_glider_and_again_finds_another_place() {
    let mut sitting = beside_a_gun("simkin glider gun");
    let gun = sitting.pattern();
    assert_eq!(
        sitting.answer("Ctrl+K", "the snark").ghost_kinds(),
        [GhostKind::Input, GhostKind::Output]
    );
    let mut places = Vec::new();
    for keys in ["Tab", "Tab Tab"] {
        sitting.press("Esc").answer("Ctrl+K", "snark").press(keys).assert_says("turns a glider");
        let snark = sitting.press("Enter").colony().difference(&gun.colony);
        let [with, without] = [&sitting.pattern(), &gun].map(|pattern| after(pattern, 2400));
        assert!(with.population() >= without.population() + 30 && with != without.union(&snark));
        assert_eq!(after(&sitting.pattern(), 4800).population() - with.population(), 100);
        places.push(snark);
        sitting.press("Ctrl+Z");
    }
    assert_ne!(places[0], places[1]);
}

#[test]
fn a_part_that_cannot_work_says_why() {
    beside_a_gun("gosper glider gun").answer("Ctrl+K", "snark").press("Tab").assert_says("dense");
    Sitting::on("2o$2o!")
        .answer("Ctrl+K", "eater 1")
        .press("Tab")
        .assert_says("no glider comes near");
    Sitting::on("2o$2o!").answer("Ctrl+K", "acorn").press("\\").assert_says("survives no signal");
}

#[test]
fn a_snapped_paste_stays_put_under_a_shaky_pointer() {
    let mut sitting = beside_a_gun("gosper glider gun");
    let point = |x| Input::Pointer(Pointer::Move(spot(x, 0)));
    sitting
        .answer("Ctrl+K", "eater 1")
        .give(point(1))
        .press("Tab")
        .give(point(3))
        .assert_says("Place 1 of");
    sitting.drag(Button::Left, &[spot(2, 1)]);
    assert_eq!(after(&sitting.pattern(), 3000), after(&sitting.pattern(), 6000));
}
