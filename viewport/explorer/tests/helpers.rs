//! Work that is given to helpers, as on a page, has the results that it has without them.

use super::*;
use crate::explorer::finder::{Find, Request};

/// The same explorer without helpers, and with three.
fn pair(text: &str) -> [Sitting; 2] {
    [0, 3].map(|helpers| {
        let sitting = Sitting::on(text);
        sitting.host.set_helpers(helpers);
        sitting
    })
}

fn rows(sitting: &Sitting) -> Vec<String> {
    let list = sitting.explorer.dialog().unwrap().list.as_ref().unwrap();
    let mut rows =
        Vec::from_iter(list.rows.iter().map(|row| format!("{} {}", row.label, row.note)));
    rows.sort();
    rows
}

#[test]
fn a_census_and_a_card() {
    for text in
        ["#CXRLE Pos=-70,9 Gen=5\nx = 3, y = 3\nb2o$2o$bo!", "x = 2, y = 2, rule = /2/3\n2A$2B!"]
    {
        let [alone, helped] = pair(text).map(|mut sitting| {
            let hint = sitting.press("D").hint();
            let figures = sitting.scene().card.unwrap().figures.clone();
            (hint, figures, rows(sitting.press("C")), sitting.host.helpers_started())
        });
        assert!(!alone.2.is_empty());
        assert_eq!((alone.0, alone.1, alone.2, 2), helped);
    }
}

#[test]
fn a_helper_s_error_is_told() {
    let [alone, helped] =
        pair("x = 3, y = 1, rule = B3/S23:T9,9\n3o!").map(|mut it| it.press("C").hint());
    assert!(alone.contains("needs the plane"), "{alone}");
    assert_eq!(alone, helped);
}

#[test]
fn every_search_of_the_finder() {
    let area = coordlife::Rect::spanning(Cell::new(20, 20), Cell::new(24, 24));
    let symmetry = "C1".parse().unwrap();
    let requests = [
        ("2o$2o!", Request::StillLifes { cells: 9 }),
        ("2o$2o!", Request::OscillatorOrShip { area, period: 2, shift: (0, 0), symmetry }),
        ("2o$2o!", Request::Synthesis),
        ("bo$3o!", Request::Catalysts { with: Vec::new(), generations: 12 }),
    ];
    for (text, request) in requests {
        let [alone, helped] = pair(text).map(|mut sitting| {
            sitting.order(Find::Start(request.clone()));
            while sitting.explorer.parts().finds.unwrap().is_on() {
                sitting.wait(50);
            }
            // A search with too many answers stops, and how far it has come then varies.
            let finds = sitting.explorer.parts().finds.unwrap();
            (finds.answers.len(), finds.percent() == 100, sitting.host.helpers_started())
        });
        assert!(alone.0 > 0 || alone.1);
        assert_eq!((alone.0, alone.1, 3), helped);
    }
}

#[test]
fn a_search_of_soups() {
    let [_, mut sitting] = pair("o!");
    sitting.press("F6").wait(300).press("Esc Shift+F6");
    let haul = sitting.explorer.parts().searching.haul().unwrap().clone();
    assert!(haul.soups() >= 96, "{}", haul.soups());
    let empty = coordlife::search::Haul::new(haul.rule(), haul.symmetry(), haul.root()).unwrap();
    let whole = coordlife::search::SoupSearch::new(empty, &Options::default()).unwrap();
    for range in haul.indices() {
        whole.run(range.clone(), |_| true).unwrap();
    }
    assert_eq!(haul, whole.haul());
}
