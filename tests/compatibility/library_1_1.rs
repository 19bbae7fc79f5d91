//! Every public item that release 1.1 added, by its path and with its signature.

#![allow(clippy::type_complexity, reason = "the signatures are spelt out on purpose")]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use coordlife::analysis::{
    self, Birth, Fate, Find, Growth, GrowthEngine, Haul, Match, Object, Periodic,
    PopulationHistory, Profile, Repeat, RepeatFinder, Search, SoupSearch, Tally,
};
use coordlife::format::{self, BatchJob, Format, Loaded, PictureOptions, ReadOptions};
use coordlife::soup::SoupSymmetry;
use coordlife::{
    Automaton, Board, Cell, Cells, CellsIter, Colony, Engine, Error, Marks, Options, Pattern,
    Raster, Rect, Result, Rule, RunEnd, Statistics, Symmetry, Universe, Vectors, catalogue,
    printable,
};

/// Compiles only if each of the types has all of the traits.
macro_rules! implement {
    ($($kind:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$kind>();)+
        };
    };
}

/// Compiles only if the type has these public fields.
macro_rules! fields {
    ($kind:ty { $($field:ident: $field_type:ty),+ $(,)? }) => {
        $(const _: fn(&mut $kind) -> &mut $field_type = |value| &mut value.$field;)+
    };
}

implement!(RepeatFinder, SoupSearch => Debug + Send);
implement!(
    Automaton, BatchJob, Birth, Find, Growth, GrowthEngine, Haul, Match, PopulationHistory, Profile
    => Clone + Debug + Send + Sync
);
implement!(Marks, Repeat, RunEnd, SoupSymmetry, Statistics => Copy + Debug + Eq);
implement!(Automaton, Growth, Marks, Pattern, Repeat, RunEnd, SoupSymmetry => Eq + Hash);
implement!(Automaton, Growth, Haul, SoupSymmetry => Display);
implement!(Automaton, Cells, SoupSymmetry => FromStr<Err = Error>);
implement!(Automaton => From<Rule> + Default);
implement!(CellsIter<'static> => Iterator<Item = Cell>);

const _: fn(&str, &ReadOptions) -> Result<Automaton> = format::automaton;
const _: fn(&Pattern, &str, &Options, fn(u64) -> bool) -> Result<Option<Birth>> = analysis::birth;
const _: fn(&Pattern, &Search, fn(u64) -> bool) -> Result<Option<Repeat>> = analysis::first_repeat;
const _: fn(&Pattern, Format) -> Option<String> = format::golly_warning;
const _: fn(&Pattern, &Search, fn(u64) -> bool) -> Result<Option<Growth>> = analysis::growth;
const _: fn(&Pattern, Cell, &Search, fn(u64) -> bool) -> Result<Option<Object>> =
    analysis::object_at;
const _: fn(String) -> String = printable;
const _: fn(&Pattern, &Periodic, &Search, fn(u64) -> bool) -> Result<Option<Profile>> =
    analysis::profile;
const _: fn(io::Empty, usize) -> Result<BatchJob> = format::read_batch;
const _: fn(&Pattern, &Colony, &Colony, &Search, fn(u64) -> bool) -> Result<(Colony, usize)> =
    analysis::replace;
const _: fn(&Automaton, (u64, u64), Range<u64>, &Search, fn(u64) -> bool) -> Result<Tally> =
    analysis::tally_under;
const _: fn(&Pattern, Format, io::Sink, usize) -> Result<Option<String>> = format::write_gzipped;

const _: fn(&Automaton, [u8; 3], [u8; 3]) -> Vec<[u8; 3]> = Automaton::colours;
const _: fn(&Automaton, u8) -> bool = Automaton::is_alive;
const _: fn(&Automaton) -> bool = Automaton::is_hexagonal;
const _: fn(&Automaton) -> Option<Marks> = Automaton::marks;
const _: fn(&Automaton) -> u16 = Automaton::reach;
const _: fn(&Automaton, u8) -> Option<&str> = Automaton::state_name;
const _: fn(&Automaton) -> usize = Automaton::states;
const _: fn(&Automaton) -> Option<Rule> = Automaton::two_state;
const _: fn(&Automaton, Marks) -> Result<Automaton> = Automaton::with_marks;
const _: fn(&Automaton) -> Automaton = Automaton::without_marks;

const _: fn(&Cells, &Cells) -> Cells = Cells::difference;
const _: fn(&Cells, &Cells) -> Cells = Cells::intersection;
const _: fn(&mut Cells, fn(Cell) -> bool) = Cells::retain;
const _: fn(&mut Cells) -> Result<()> = Cells::step;
const _: fn(&mut Cells, &Rule, Option<&Board>, u64) -> Result<()> = Cells::step_under;
const _: fn(&mut Cells, Cell) -> bool = Cells::toggle;
const _: fn(&Cells, Symmetry, Cell) -> Result<Cells> = Cells::transformed;
const _: fn(&Cells, i64, i64) -> Result<Cells> = Cells::translated;
const _: fn(&Cells, &Cells) -> Cells = Cells::union;

const _: fn(&Colony) -> bool = Colony::has_states;
const _: fn(&Colony, u8) -> Colony = Colony::in_state;
const _: fn(&Colony, &Colony) -> Colony = Colony::intersection;
const _: fn(&Colony, Cell) -> u8 = Colony::state;
const _: fn(&Colony) -> BTreeMap<u8, u128> = Colony::state_counts;
const _: fn(&Colony, i64, i64) -> Result<Colony> = Colony::translated;
const _: fn(&Colony, Cell, u8) -> Colony = Colony::with_cell;
const _: fn(&Colony, u8) -> Colony = Colony::with_state;

const _: fn(&Growth) -> Option<&GrowthEngine> = Growth::engine;
const _: fn(&Growth) -> &'static str = Growth::kind;

const _: fn(&Haul) -> Vec<(&str, &Find)> = Haul::commonest_first;
const _: fn(&Haul) -> &[Range<u64>] = Haul::indices;
const _: fn(&Haul, &Haul) -> bool = Haul::is_same_search;
const _: fn(&Haul) -> Option<(u64, u64)> = Haul::longest;
const _: fn(&mut Haul, &Haul) -> Result<()> = Haul::merge;
const _: fn(&Haul, &str) -> Option<&'static str> = Haul::name_of;
const _: fn(Rule, SoupSymmetry, &str) -> Result<Haul> = Haul::new;
const _: fn(&Haul) -> &BTreeMap<String, Find> = Haul::notable;
const _: fn(&Haul) -> &BTreeMap<String, Find> = Haul::objects;
const _: fn(io::Empty) -> Result<Haul> = Haul::read;
const _: fn(&Haul) -> &str = Haul::root;
const _: fn(&Haul) -> Rule = Haul::rule;
const _: fn(&Haul, u64) -> Pattern = Haul::soup;
const _: fn(&Haul) -> u64 = Haul::soups;
const _: fn(&Haul) -> SoupSymmetry = Haul::symmetry;

const _: fn(Options, Engine) -> Options = Options::with_engine;
const _: fn(Options, usize) -> Options = Options::with_max_memory;
const _: fn(Options, usize) -> Options = Options::with_threads;
const _: fn(Options, Vectors) -> Options = Options::with_vectors;

const _: fn(&Pattern) -> Automaton = Pattern::automaton;
const _: fn(Pattern, Automaton) -> Pattern = Pattern::converted;
const _: fn(&Pattern) -> Colony = Pattern::live_cells;
const _: fn(&Pattern, Colony) -> Pattern = Pattern::part;
const _: fn(&Pattern) -> u128 = Pattern::population;
const _: fn(&mut Pattern, Automaton) = Pattern::set_automaton;
const _: fn(Pattern, Automaton) -> Pattern = Pattern::with_automaton;
const _: fn(Pattern, Option<Board>) -> Pattern = Pattern::with_board;
const _: fn(Pattern, u64) -> Pattern = Pattern::with_generation;
const _: fn(Pattern, Rule) -> Pattern = Pattern::with_rule;
const _: fn(Pattern) -> Pattern = Pattern::without_marks;

const _: fn(PictureOptions, u8) -> PictureOptions = PictureOptions::with_cell_size;
const _: fn(PictureOptions, u16) -> PictureOptions = PictureOptions::with_largest_side;

const _: fn(&mut PopulationHistory, u64, u128) = PopulationHistory::record;
const _: fn(&mut PopulationHistory, &mut Universe, u64, fn(u64) -> bool) -> Result<RunEnd> =
    PopulationHistory::record_run;
const _: fn(&PopulationHistory) -> &[(u64, u128)] = PopulationHistory::samples;
const _: fn(&PopulationHistory, io::Sink) -> Result<()> = PopulationHistory::write_csv;

const _: fn(&Profile) -> f64 = Profile::volatility;

const _: fn(&Colony, &Automaton, Cell, u32, usize, usize) -> Raster = Raster::of_states;
const _: fn(&Raster, usize) -> Option<&[u8]> = Raster::states;

const _: fn(ReadOptions, Option<Board>) -> ReadOptions = ReadOptions::with_board;
const _: fn(ReadOptions) -> ReadOptions = ReadOptions::with_marks;
const _: fn(ReadOptions, usize) -> ReadOptions = ReadOptions::with_max_memory;
const _: fn(ReadOptions, &str) -> ReadOptions = ReadOptions::with_rule;
const _: fn(ReadOptions, u64) -> ReadOptions = ReadOptions::with_seed;

const _: fn(Rect) -> u64 = Rect::longer_side;
const _: fn(Cell) -> Rect = Rect::of_cell;
const _: fn(Rect) -> [Rect; 4] = Rect::sides;
const _: fn(Rect, i64, i64) -> Rect = Rect::translated;

const _: fn(&mut RepeatFinder, u64, fn(u64) -> bool) -> Result<Option<Repeat>> =
    RepeatFinder::advance;
const _: fn(&Pattern, &Options) -> Result<RepeatFinder> = RepeatFinder::new;
const _: fn(&RepeatFinder) -> &Universe = RepeatFinder::universe;

const _: fn(&Rule) -> bool = Rule::is_hexagonal;

const _: fn(Search, u64) -> Search = Search::with_generations;
const _: fn(Search, Options) -> Search = Search::with_options;

const _: fn(&SoupSearch) -> &Haul = SoupSearch::haul;
const _: fn(Haul, &Options) -> Result<SoupSearch> = SoupSearch::new;
const _: fn(&mut SoupSearch, Range<u64>, fn(&Haul) -> bool) -> Result<()> = SoupSearch::run;

const _: fn(SoupSymmetry, &str) -> Colony = SoupSymmetry::soup;

const _: fn(&Universe) -> &Automaton = Universe::automaton;
const _: fn(&Pattern, &Options) -> Result<()> = Universe::check;
const _: fn(&Universe) -> Colony = Universe::live_cells;
const _: fn(&mut Universe, u64, fn(u64) -> bool) -> Result<RunEnd> = Universe::run;
const _: fn(&Universe) -> Statistics = Universe::statistics;
const _: fn(&Pattern, &Colony, &Search, fn(u64) -> bool) -> Result<Vec<Match>> = analysis::find;
const _: fn(Fate) -> &'static str = Fate::name;
const _: fn(u64) -> String = Haul::root_from;
const _: fn(Vec<((i64, i64), u8)>) -> Colony = Colony::from_states;
const _: (SoupSymmetry, &[SoupSymmetry]) = (SoupSymmetry::C1, SoupSymmetry::ALL);
const _: [Marks; 2] = [Marks::History, Marks::Super];
const _: [fn(GrowthEngine) -> Growth; 3] = [Growth::Gun, Growth::Rake, Growth::Puffer];
const _: Growth = Growth::Quadratic;

fields!(BatchJob { colony: Colony, grid: Rect, steps: Option<u64> });
fields!(Birth { colony: Colony, generation: u64 });
fields!(Find { count: u64, samples: Vec<u64> });
fields!(GrowthEngine { front: Cell, motion: Periodic });
fields!(Loaded { names_rule: bool });
fields!(Match { colony: Colony, phase: u64 });
fields!(PictureOptions { area: Option<Rect>, delay: Option<u16>, grid: Option<[u8; 3]> });
fields!(Profile {
    heat: f64,
    max_population: u128,
    min_population: u128,
    modulus: u64,
    rotor: Colony,
    stator: Colony
});
fields!(ReadOptions { further_rule_folders: Vec<PathBuf>, marks: bool, rule_folders: Vec<PathBuf>, walls: bool });
fields!(Repeat { period: u64, start: u64 });
fields!(Statistics {
    collections: u64,
    probed_generations: u64,
    stream_generations: u64,
    switches: u64
});
fields!(Tally { too_large: Vec<u64> });

#[test]
fn what_has_no_signature_to_spell_keeps_its_shape() {
    let states: Vec<(Cell, u8)> = Colony::from_states([((1, 2), 3)]).states().collect();
    assert_eq!(states, [(Cell::new(1, 2), 3)]);
    assert!(catalogue::all().any(|entry: &'static catalogue::Entry| entry.name() == "Acorn"));
    let end = Universe::new(&Pattern::default()).unwrap().run(1, |_| true).unwrap();
    assert!(match end {
        RunEnd::Finished => true,
        RunEnd::Stopped => false,
    });
}
