//! The table is well formed, its facts are true, and the program holds its latest version.

use std::io::{Read, Write};

use coordlife::analysis::{Identity, Search, growth, identify};
use coordlife::catalogue::{self, Entry, Kind};
use coordlife::search::linear_growth_code;
use coordlife::{Options, Pattern, source};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::pattern;

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/catalogue/patterns.tsv");
const STAMP: usize = 2;
const FEATURED: usize = 3;
const YEAR: usize = 5;
const ROLE: usize = 6;
const DESCRIPTION: usize = 7;
const RULE: usize = 8;
const FACTS: std::ops::Range<usize> = 9..14;
const POPULATION: usize = 12;
const RLE: usize = 14;

/// A new row is run for the first of these many generations, and then for the second if that shows nothing.
const GENERATIONS: [u64; 2] = [2000, 16_000];
/// An entry is quick to check if a period takes at most this many cell updates.
const MAX_QUICK_WORK: u64 = 20_000;

/// The columns from `behaviour` to `apgcode`.
fn columns(
    behaviour: Option<impl ToString>,
    period: Option<u64>,
    speed: Option<&str>,
    population: u128,
    apgcode: Option<&str>,
) -> [String; 5] {
    let behaviour = behaviour.map(|kind| kind.to_string());
    let (period, population) = (period.map(|period| period.to_string()), population.to_string());
    [behaviour.as_deref(), period.as_deref(), speed, Some(&population), apgcode]
        .map(|column| column.unwrap_or_default().to_owned())
}

fn stored_facts(entry: &Entry) -> [String; 5] {
    let population = entry.population().into();
    columns(entry.behaviour(), entry.period(), entry.speed(), population, entry.apgcode())
}

fn within(generations: u64) -> Search {
    let options = Options { threads: Some(1), ..Options::default() };
    Search { generations: Some(generations), options }
}

fn facts_if_periodic(pattern: &Pattern, generations: u64) -> Option<[String; 5]> {
    let Identity::Periodic(found) = identify(pattern, &within(generations), |_| true).unwrap()
    else {
        return None;
    };
    let (speed, apgcode) = (found.speed(), found.apgcode.as_deref());
    let population = pattern.population();
    Some(columns(Some(found.kind()), Some(found.period), speed.as_deref(), population, apgcode))
}

fn facts_if_growing(pattern: &Pattern, generations: u64) -> Option<[String; 5]> {
    let search = within(generations);
    let growth = growth(pattern, &search, |_| true).unwrap()?;
    let motion = growth.engine().map(|engine| &engine.motion);
    let has_code = motion.is_some() && pattern.rule == Default::default();
    let code = has_code.then(|| linear_growth_code(pattern, &search.options, |_| true).unwrap());
    Some(columns(
        Some(Kind::from(&growth)),
        motion.map(|motion| motion.period),
        motion.and_then(|motion| motion.speed()).as_deref(),
        pattern.population(),
        code.flatten().as_deref(),
    ))
}

fn facts_if_neither(pattern: &Pattern) -> [String; 5] {
    columns(None::<Kind>, None, None, pattern.population(), None)
}

fn grows(entry: &Entry) -> bool {
    let repeating = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship];
    entry.behaviour().is_some_and(|kind| !repeating.contains(&kind))
}

fn is_quick(entry: &Entry) -> bool {
    !grows(entry) && entry.period().unwrap_or(4) * entry.population() <= MAX_QUICK_WORK
}

fn assert_facts_are_true(entries: impl Iterator<Item = &'static Entry>) {
    let untrue = entries.filter_map(|entry| {
        let pattern = entry.pattern();
        let found = if grows(entry) {
            GENERATIONS.into_iter().find_map(|generations| facts_if_growing(&pattern, generations))
        } else {
            facts_if_periodic(&pattern, entry.period().unwrap_or(4))
        };
        let found = found.unwrap_or_else(|| facts_if_neither(&pattern));
        (found != stored_facts(entry)).then(|| format!("{}: {found:?}", entry.name()))
    });
    assert_eq!(Vec::from_iter(untrue), [""; 0]);
}

#[test]
fn the_facts_that_are_quick_to_check_are_true() {
    assert_facts_are_true(catalogue::all().filter(|entry| is_quick(entry)));
}

#[test]
#[ignore = "it takes minutes: run it after a change to the table or to the analysis of growth"]
fn the_other_facts_are_true() {
    assert_facts_are_true(catalogue::all().filter(|entry| !is_quick(entry)));
}

/// `row`, with its facts worked out if it has no population.
fn filled(row: &str) -> String {
    let mut columns = Vec::from_iter(row.split('\t').map(str::to_owned));
    if !row.starts_with('#') && columns[POPULATION].is_empty() {
        let pattern = pattern(&format!("x = 0, y = 0, rule = {}\n{}", columns[RULE], columns[RLE]));
        let facts = GENERATIONS.into_iter().find_map(|generations| {
            facts_if_periodic(&pattern, generations)
                .or_else(|| facts_if_growing(&pattern, generations))
        });
        columns.splice(FACTS, facts.unwrap_or_else(|| facts_if_neither(&pattern)));
    }
    columns.join("\t") + "\n"
}

#[test]
fn the_packed_table_is_up_to_date_and_small() {
    let packed_path = format!("{TABLE}.gz");
    let table = std::fs::read_to_string(TABLE).unwrap();
    let table = String::from_iter(table.lines().map(filled));
    let packed = std::fs::read(&packed_path).unwrap();
    let mut unpacked = String::new();
    GzDecoder::new(&packed[..]).read_to_string(&mut unpacked).unwrap();
    if unpacked != table && std::env::var_os("UPDATE_DOCS").is_some() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(table.as_bytes()).unwrap();
        std::fs::write(packed_path, packer.finish().unwrap()).unwrap();
        return std::fs::write(TABLE, table).unwrap();
    }
    assert!(unpacked == table, "run UPDATE_DOCS=1 cargo test --test library packed");
    assert!(packed.len() < 250_000, "{} bytes", packed.len());
}

#[test]
fn every_column_is_understood() {
    let table = std::fs::read_to_string(TABLE).unwrap();
    let rows = Vec::from_iter(table.lines().filter(|line| !line.starts_with('#')));
    assert_eq!(rows.len(), catalogue::all().count());
    let mut featured = 0;
    let mut stamps = 0;
    for (row, entry) in rows.iter().zip(catalogue::all()) {
        let columns = Vec::from_iter(row.split('\t'));
        assert_eq!(columns.len(), RLE + 1, "{row}");
        let year = entry.year().map(|year| year.to_string()).unwrap_or_default();
        assert_eq!(columns[YEAR], year);
        assert_eq!(columns[FACTS], stored_facts(entry));
        let kind = if columns[ROLE].is_empty() { columns[FACTS.start] } else { columns[ROLE] };
        assert_eq!(kind, entry.kind().name(), "{}", entry.name());
        assert_eq!(entry.rule(), entry.pattern().rule_and_board().to_string());
        stamps += usize::from(!columns[STAMP].is_empty());
        featured += usize::from(!columns[FEATURED].is_empty());
        let needs_line = !columns[FEATURED].is_empty() && columns[DESCRIPTION].is_empty();
        assert!(!needs_line, "{} is featured, and has no description", entry.name());
    }
    assert_eq!((catalogue::stamps().count(), catalogue::featured().len()), (stamps, featured));
    for kind in Kind::ALL {
        assert!(!catalogue::of_kind(kind).is_empty(), "no entry is a {kind}");
    }
}

#[test]
fn every_name_opens_its_own_entry() {
    for entry in catalogue::all() {
        for name in entry.other_names().chain([entry.name(), entry.stamp_name()]) {
            assert_eq!(catalogue::find(name).map(Entry::name), Some(entry.name()), "{name}");
            let spelling = name.to_lowercase().replace(' ', "-");
            let opened = source::from_text(&spelling, &Default::default()).unwrap().pattern;
            assert_eq!(opened.name, entry.name());
        }
    }
}
