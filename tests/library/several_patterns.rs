//! Texts and zip archives that hold more than one pattern.

use std::io::{Cursor, Write};

use coordlife::files::Disk;
use coordlife::format::{self, Format, Loaded, ReadOptions};
use coordlife::{Pattern, Result, source};

use crate::{built_in, pattern};

const DRIP: &str = "@RULE Drip\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n\
    1,0,0,0,0,2\n";

fn all(text: &str) -> Vec<Loaded> {
    source::all_from_text(text, &ReadOptions::default()).unwrap()
}

fn populations(all: &[Loaded]) -> Vec<u128> {
    all.iter().map(|loaded| loaded.pattern.population()).collect()
}

fn all_in_zip(files: &[(&str, &str)]) -> Result<Vec<Loaded>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("several.zip");
    std::fs::write(&path, archive.finish().unwrap().into_inner()).unwrap();
    source::open_all(&Disk, &path, &ReadOptions::default())
}

#[test]
fn joined_files_open_as_each_does_alone() {
    let named = |name: &str, rule: &str| Pattern {
        name: name.into(),
        comments: vec![format!("About the {name}")],
        rule: rule.parse().unwrap(),
        ..built_in(name)
    };
    let originals = [named("glider", "Life"), named("acorn", "B36/S23"), named("block", "B2/S")];
    for format in [Format::Rle, Format::Plaintext, Format::Life105, Format::Macrocell] {
        let files = originals.clone().map(|pattern| format::to_string(&pattern, format).unwrap());
        for glue in ["", "\n"] {
            let opened = all(&files.join(glue));
            assert!(opened.iter().all(|loaded| !loaded.is_complete && loaded.warnings.is_empty()));
            let opened: Vec<Pattern> = opened.into_iter().map(|loaded| loaded.pattern).collect();
            assert_eq!(opened, files.clone().map(|file| pattern(&file)), "{format:?}");
        }
    }
}

#[test]
fn a_post_gives_each_pattern_its_own_prose_and_script() {
    let post = "A blinker:\n[code]x = 3, y = 1\n3o!\n#C [[ ZOOM 8 ]][/code]\n*****\n\
        A glider:\n```\n.O\n..O\nOOO\n```\nTwo cells: [code]0,0\n5,5[/code]\n\
        > In Seeds: x = 2, y = 2, rule = B2/S\n> 2o$2o!\n> #C [[ ZOOM 2 ]]\n> o$o$o$o$o$o!\n\
        xs7_2596\nThanks";
    let opened = all(post);
    assert_eq!(populations(&opened), [3, 5, 2, 4, 6, 7]);
    let comments: Vec<String> = opened.iter().map(|it| it.pattern.comments.join("|")).collect();
    let expected =
        ["A blinker:|[[ ZOOM 8 ]]", "*****|A glider:", "Two cells:", "In Seeds:|[[ ZOOM 2 ]]", ""];
    assert_eq!(comments[..5], expected);
    assert_eq!(opened[3].pattern.rule.to_string(), "B2/S");
    assert_eq!(opened[4].pattern.rule.to_string(), "B3/S23");
}

#[test]
fn one_pattern_opens_just_as_it_does_alone() {
    let table = format!("x = 1, y = 1, rule = Drip\nB!\n{DRIP}Enjoy");
    let texts = [
        "acorn",
        "Look:\n[code]#N Row\n3o![/code]\n*****\n1 2\nBye [[ ZOOM 3 ]]",
        "x = 3, y = 1\n3o!\n#C [[ PASTE\n2o$2o!\n10 10 ]]",
        "x = 3, y = 1\n3o!\n#C [[ RLE a\n2o$2o! ]]\nIts size is x = 3, y = 1 at first",
        "!Name: Row\nOOO\n\n!Author: Ann",
        "x = 3, y = 1\n3q!",
        "#CXRLE Pos=a\nx = 3, y = 1\n3o!",
        "x = 3, y = 3\nbo$2bq$\n3o!",
        "No pattern here",
        DRIP,
        &table,
    ];
    for text in texts {
        let alone = source::from_text(text, &ReadOptions::default()).map(|loaded| vec![loaded]);
        let all = source::all_from_text(text, &ReadOptions::default());
        assert_eq!(format!("{all:?}"), format!("{alone:?}"));
    }
}

#[test]
fn a_table_serves_every_pattern_that_names_it() {
    let seed = "x = 1, y = 1, rule = Drip\nB!\n";
    let states = |text: &str| Vec::from_iter(all(text).iter().map(|it| it.pattern.rule.states()));
    assert_eq!(states(&format!("{seed}{seed}3o!\n{DRIP}")), [3, 3, 2]);
    let newer = DRIP.replace("n_states:3", "n_states:4");
    assert_eq!(states(&format!("{DRIP}{seed}{newer}{seed}")), [3, 4]);
    assert_eq!(states(&format!("{seed}{DRIP}{seed}{newer}")), [3, 4]);
    let zipped = all_in_zip(&[("a.rle", seed), ("Drip.rule", DRIP), ("b.rle", seed)]).unwrap();
    assert_eq!(zipped[1].pattern.rule.states(), 3);
}

#[test]
fn a_refused_pattern_does_not_stop_the_others() {
    let opened = all("x = 3, y = 3\nbq$2bo$\n3o!\nx = 2, y = 1\n2o\nx = 1, y = 1\no!\n4o!");
    assert_eq!(populations(&opened), [1, 4]);
    let warning = &opened[0].warnings[0];
    assert!(warning.starts_with("2 patterns of 4 could not be read: line 2"), "{warning}");
}

#[test]
fn a_zip_gives_its_patterns_in_order_with_their_names() {
    let files = [
        ("z/row.rle", "3o!"),
        ("README.txt", "Have fun"),
        ("bad.rle", "x = 1, y = 1\nq!"),
        ("a.rle", "#N Pair\n2o!\n#N Dot\no!"),
    ];
    let opened = all_in_zip(&files).unwrap();
    let names = Vec::from_iter(opened.iter().map(|loaded| loaded.pattern.name.as_str()));
    assert_eq!(names, ["row.rle", "Pair", "Dot"]);
    assert!(opened[0].warnings[0].contains("bad.rle"));
    let alone = all_in_zip(&files[..2]).unwrap();
    assert!(alone[0].is_complete && alone[0].pattern.name.is_empty());
    let refusal = all_in_zip(&[files[2], ("worse.rle", "")]).unwrap_err().to_string();
    assert!(refusal.contains("bad.rle"), "{refusal}");
}

#[test]
fn the_patterns_share_the_limits() {
    assert!(all(&"3o!\n".repeat(100))[0].warnings.is_empty());
    let many = all(&"3o!\n".repeat(5000));
    assert_eq!((many.len(), many[0].warnings.len()), (100, 1));

    let options = ReadOptions { max_memory: 8 << 20, ..ReadOptions::default() };
    let some = source::all_from_text(&"x = 1, y = 1\n300000o!\n".repeat(20), &options).unwrap();
    assert!(some.len() > 1 && some[0].warnings[0].contains("limit of 8 MiB"), "{some:?}");
    let memory: usize = some.iter().map(|loaded| loaded.pattern.colony.memory()).sum();
    assert!(memory <= options.max_memory);
}
