//! What is said of a search, while it runs and when it has ended.

use coordlife::search::finder::{Finder, Parent, Question, SearchPart};
use coordlife::{Cell, Colony};

use crate::text::counted;

/// The most cells across and down that are drawn of a partial result.
const PICTURE_SIZE: (i64, i64) = (76, 32);

/// Rounded down, so that only a search that is over has 100%.
pub fn percent(finder: &Finder) -> String {
    format!("{:.1}%", (finder.covered() * 1000.0).floor() / 10.0)
}

/// How far the search has come and, until it has a result, a picture of the nearest to one.
pub fn so_far(finder: &Finder) -> String {
    let mut text = counted(finder.results().len() as u64, "result");
    if finder.covered() > 0.0 {
        text += &format!(", {} of the tasks done", percent(finder));
    }
    if let Some(partial) = finder.partial().filter(|_| finder.results().is_empty()) {
        text += &format!("; the best so far:{}", picture(partial));
    }
    text
}

/// How a search has ended that did not give all the results that were wanted.
pub fn ending(finder: &Finder, is_interrupted: bool) -> String {
    let count = finder.results().len() as u64;
    let results = counted(count, "result");
    if finder.covered() < 1.0 {
        let why = if is_interrupted { "interrupted" } else { "out of time" };
        return format!(
            "{why}, with {results} so far; there may be {}",
            if count > 0 { "more" } else { "some" }
        );
    }
    if finder.part() != SearchPart::WHOLE {
        return format!("part {} has {results}; the other parts were not searched", finder.part());
    }
    match finder.question() {
        _ if count > 0 => format!("{results} in all"),
        Question::Parent(Parent { margin: None, generations: 1, .. }) => {
            "none: the pattern is a Garden of Eden".into()
        }
        _ => "none: the whole space was searched".into(),
    }
}

/// Two rows of cells to each line, with a line break before each.
fn picture(colony: &Colony) -> String {
    let Some(bounds) = colony.bounds() else { return String::new() };
    let mut text = String::new();
    for y in (bounds.top..=bounds.bottom.min(bounds.top + PICTURE_SIZE.1 - 1)).step_by(2) {
        text += "\n  ";
        for x in bounds.left..=bounds.right.min(bounds.left + PICTURE_SIZE.0 - 1) {
            let is_alive = |y| usize::from(colony.contains(Cell::new(x, y)));
            text.push([' ', '▀', '▄', '█'][is_alive(y) + 2 * is_alive(y + 1)]);
        }
    }
    text
}
