//! The list of changes against the hashed map.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::engine::state_coords::StateCoords;
use crate::engine::testing::run_between;
use crate::model::{Automaton, Options};

/// An ant on four colours. State `4 + 4 * colour + heading` is the ant on a cell of that colour.
fn ant() -> Arc<Table> {
    let all = Vec::from_iter((0..20).map(|state| state.to_string())).join(",");
    let mut text = String::from("@TABLE\nn_states:20\nneighborhood:vonNeumann\nsymmetries:none\n");
    text.extend("abcd".chars().map(|name| format!("var {name}={{{all}}}\n")));
    for (colour, heading) in (0..16).map(|i| (i / 4, i % 4)) {
        let (ant, turned) = (4 + 4 * colour + heading, (heading + [1, 3, 3, 1][colour]) % 4);
        text += &format!("{ant},a,b,c,d,{}\n", (colour + 1) % 4);
        for ground in 0..4 {
            let mut sides = ["a", "b", "c", "d"].map(String::from);
            sides[(turned + 2) % 4] = ant.to_string();
            text += &format!("{ground},{},{}\n", sides.join(","), 4 + 4 * ground + turned);
        }
    }
    Arc::new(Table::parse("Ant", &text, "", usize::MAX).unwrap())
}

fn table(name: &str) -> Arc<Table> {
    match name.parse() {
        Ok(Automaton::Table(table)) => table,
        _ => ant(),
    }
}

fn setup_of(table: &Arc<Table>) -> Setup {
    Setup::new(Automaton::Table(table.clone()), None, &Options::default())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_list_agrees_with_the_hashed_map(
        table in select(vec![table("WireWorld"), table("JvN29"), ant()]),
        cells in prop::collection::btree_map((-12..12i64, -12..12i64), 1..255u8, 0..200),
        runs in prop::collection::vec(0..40u64, 1..4),
    ) {
        let state = |state: u8| 1 + state % (table.states - 1) as u8;
        let colony = Colony::from_states(cells.into_iter().map(|(cell, any)| (cell, state(any))));
        let mut list = ChangeList::load(&colony, table.clone(), usize::MAX).unwrap();
        let mut map = StateCoords::load(&colony, &setup_of(&table), usize::MAX).unwrap();
        for generations in runs {
            run_between(0, generations, |run| list.advance(run));
            run_between(0, generations, |run| map.advance(run));
            prop_assert_eq!(list.snapshot(), map.snapshot());
            prop_assert_eq!((list.population(), list.bounds()), (map.population(), map.bounds()));
        }
    }
}

#[test]
fn an_ant_is_moved_to_the_list_and_loses_no_cell() {
    let (table, colony) = (ant(), Colony::from_states([((0, 0), 4)]));
    let setup = setup_of(&table);
    let mut tiles = TableTiles::load(&colony, table, &setup, usize::MAX).unwrap();
    let mut planes = Planes::load(&colony, &setup, usize::MAX).unwrap();
    run_between(0, 20_000, |run| tiles.advance(run));
    run_between(0, 20_000, |run| planes.advance(run));
    assert!(tiles.planes_cost.is_some() && tiles.population() > 100);
    assert_eq!(tiles.snapshot(), planes.snapshot());
}

#[test]
fn a_still_colony_skips_to_the_end_of_a_run() {
    let wire = Colony::from_states((0..50).map(|x| ((x, 0), if x == 0 { 1 } else { 3 })));
    let mut list = ChangeList::load(&wire, table("WireWorld"), usize::MAX).unwrap();
    run_between(0, u64::MAX, |run| list.advance(run));
    assert_eq!(list.snapshot(), wire.with_state(3));
}
