//! The view that a link opens with.

use coordlife::source::Link;

use super::*;
use crate::explorer::filing::File;

/// The link to what `sender` shows.
fn link_from(sender: &Sitting) -> String {
    Link::make("", &sender.pattern(), sender.explorer.camera().link_view(), 1 << 30).unwrap()
}

#[test]
fn a_link_shows_what_its_sender_saw_on_any_screen() {
    for made_in in ["L", "H", "K"] {
        for zoom in ["Right", "I", "I I I", "O", "O O O O O O O O O"] {
            let mut sender = Sitting::on("b2o$2o$bo!");
            sender.press(made_in).press(zoom).press("Shift+Down");
            let sent = sender.explorer.camera().view().area();
            for opened_in in ["L", "H", "K"] {
                let mut receiver = Sitting::empty();
                receiver.press(opened_in).order(File::Open(link_from(&sender).into()));
                let seen = receiver.explorer.camera().view().area();
                let case = format!("{made_in} {zoom} in {opened_in}: {sent:?}, {seen:?}");
                assert_eq!(receiver.cursor(), sender.cursor(), "{case}");
                assert!(seen.encloses(sent), "{case}");
                // Cells of under two pixels come only in sizes that double.
                assert!(
                    seen.width() <= 2 * sent.width() || seen.height() <= 2 * sent.height(),
                    "{case}"
                );
                assert!(made_in != opened_in || seen == sent, "{case}");
            }
        }
    }
}

#[test]
fn a_link_with_no_area_keeps_its_zoom() {
    let link = include_str!("../../../tests/fixtures/1.1/link.txt").trim();
    let patterns = vec![given("3o!".parse().unwrap(), link)];
    let sitting = Sitting::new(Launch { patterns, ..launch(None) });
    assert_eq!((sitting.cursor(), sitting.explorer.camera().zoom()), ((3, 2), 1.0));
}
