//! The finder's questions as forms, and its answers as a gallery.

use anyhow::{Context, Result};
use coordlife::search::finder::BoxSymmetry;
use coordlife::{Cell, Rect, catalogue};

use super::film::Subject;
use super::forms::{count, entry, form};
use super::lists::{matching, row, search};
use super::{Dialog, Field, Grid, ListKind, Row, Value};
use crate::explorer::finder::{Find, Finds, Request};
use crate::explorer::shared::packed::Packed;
use crate::text::counted;

const TITLE: &str = "Finds";
/// The catalysts that can be chosen, each with its name in the library.
const CATALYSTS: [(&str, Option<&str>); 6] = [
    ("Common ones", None),
    ("Block", Some("block")),
    ("Eater", Some("eater 1")),
    ("Beehive", Some("beehive")),
    ("Boat", Some("boat")),
    ("Eater 2", Some("eater 2")),
];

fn small(field: &Field) -> Result<u32> {
    u32::try_from(count(field)?).ok().with_context(|| format!("{}: it is too large", field.label))
}

fn pair(field: &Field) -> Result<(i32, i32)> {
    let numbers = field.text().split([',', ' ', 'x', '×']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<i32>> = numbers.map(|part| part.parse().ok()).collect();
    let pair = numbers.and_then(|numbers| <[i32; 2]>::try_from(numbers).ok());
    Ok(pair.with_context(|| format!("{}: expected two whole numbers", field.label))?.into())
}

fn finding(
    title: &str,
    text: &str,
    fields: Vec<Field>,
    request: impl Fn(&[Field]) -> Result<Request> + 'static,
) -> Dialog {
    Dialog {
        verb: "Find",
        ..form(title, text, fields, move |fields| request(fields).map(Find::Start))
    }
}

/// The box is the `selection`, or else goes round the cell `centre`.
pub fn periodic(is_ship: bool, selection: Option<Rect>, centre: Cell) -> Dialog {
    let options = BoxSymmetry::ALL.map(BoxSymmetry::name).into();
    let mut fields = vec![
        entry("Period", 3),
        Field { label: "Symmetry", value: Value::Choice { options, chosen: 0 } },
    ];
    fields.extend(is_ship.then(|| entry("Move x,y", "0,-1")));
    fields.extend(selection.is_none().then(|| entry("Box", if is_ship { "16x5" } else { "7x7" })));
    let place = selection.map_or("a box round the cursor".into(), |area| {
        format!("the selection, of {}x{} cells", area.width(), area.height())
    });
    let text = format!(
        "Every generation lies in {place}. What is drawn there is kept. Under LifeHistory, a red mark (state 4) \
        starts dead, and every other place is free.\nC2 and C4 are turns, and each D is a mirror or two, in the \
        directions shown."
    );
    let title = if is_ship { "Find a spaceship" } else { "Find an oscillator" };
    finding(title, &text, fields, move |fields| {
        let area = match selection {
            Some(area) => area,
            None => {
                let (width, height) = pair(&fields[fields.len() - 1])?;
                anyhow::ensure!(width > 0 && height > 0, "Box: it must be at least 1x1");
                let corner = centre.offset(i64::from(-width / 2), i64::from(-height / 2));
                Rect::spanning(corner, corner.offset(i64::from(width - 1), i64::from(height - 1)))
            }
        };
        let shift = if is_ship { pair(&fields[2])? } else { (0, 0) };
        anyhow::ensure!(!is_ship || shift != (0, 0), "Move x,y: a spaceship must move");
        let symmetry = BoxSymmetry::ALL[fields[1].chosen()];
        Ok(Request::OscillatorOrShip { area, period: small(&fields[0])?, shift, symmetry })
    })
}

pub fn still_lifes() -> Dialog {
    let text = "All the still lifes of so many cells that cannot be split into stable parts.";
    finding("Find still lifes", text, vec![entry("Cells", 10)], |fields| {
        Ok(Request::StillLifes { cells: small(&fields[0])? })
    })
}

pub fn catalysts(has_selection: bool) -> Dialog {
    let options = CATALYSTS.map(|(label, _)| label).into();
    let fields = vec![
        entry("Generations", 40),
        Field { label: "Catalyst", value: Value::Choice { options, chosen: 0 } },
    ];
    let text = format!(
        "The places where a still life meets the {} within so many generations, and is then whole again.",
        if has_selection { "selection" } else { "pattern" }
    );
    finding("Find catalysts", &text, fields, |fields| {
        let with =
            CATALYSTS[fields[1].chosen()].1.and_then(catalogue::find).map(|entry| entry.pattern());
        Ok(Request::Catalysts {
            with: Vec::from_iter(with.map(Packed)),
            generations: small(&fields[0])?,
        })
    })
}

impl Dialog {
    pub(in crate::explorer) fn finds(finds: &Finds, grid: Grid) -> Dialog {
        let dialog = Dialog::listing(TITLE, "", search("Search"), |_| Vec::new())
            .of_kind(ListKind::Gallery(grid));
        let mut dialog = Dialog { verb: "Place", second_verb: Some("Open"), ..dialog };
        dialog.show_finds(finds);
        dialog
    }

    /// If this is that gallery, brings it up to date. An answer that the user has chosen stays chosen.
    pub(in crate::explorer) fn show_finds(&mut self, finds: &Finds) {
        let Some(list) = self.list.as_mut().filter(|_| self.title == TITLE) else { return };
        self.paragraphs = vec![finds.progress() + "."];
        let rows = Vec::from_iter(finds.answers.iter().map(|answer| Row {
            note: answer.note.clone(),
            film: Some(Subject::Pattern(answer.pattern.clone())),
            second: Some(Find::Open(answer.clone()).into()),
            ..row(
                &answer.label,
                counted(answer.pattern.population(), "cell"),
                Find::Float(answer.clone()),
            )
        }));
        let source = Box::new(move |fields: &[Field]| matching(&rows, fields[0].text()));
        list.replace(source, &self.fields, |old, new| old.film == new.film);
    }
}
