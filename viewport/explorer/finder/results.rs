//! A result of the finder, with the words that a list shows for it.

use std::sync::Arc;

use coordlife::report::{Finding, Leaves};
use coordlife::{Colony, Pattern};

use super::request::Asked;
use crate::report::label;
use crate::text::counted;

#[derive(Debug)]
pub struct Answer {
    pub pattern: Arc<Pattern>,
    /// The cells to add to the pattern that was asked about, if they belong in one place.
    pub placed: Option<Colony>,
    /// What it is, or what it leaves.
    pub label: String,
    pub note: String,
    /// For a reaction, the population that it leaves.
    left: Option<u128>,
}

impl Answer {
    pub(super) fn new(Finding { pattern, periodic, leaves }: Finding, asked: &Asked) -> Self {
        let (label, note) = match (&leaves, periodic) {
            (Some(leaves), _) => (format!("leaves {}", products(leaves)), format!("It {leaves}")),
            (None, Some(periodic)) => {
                let code = periodic.apgcode.as_ref().map(|code| format!(", {code}"));
                (label(&periodic), format!("{periodic}{}", code.unwrap_or_default()))
            }
            (None, None) => ("pattern".into(), String::new()),
        };
        Self {
            placed: asked.placed(&pattern.colony).filter(|cells| !cells.is_empty()),
            pattern: Arc::new(pattern),
            label,
            note,
            left: leaves.map(|leaves| leaves.pattern.population()),
        }
    }

    /// Reactions that leave the same things sort together, with the cleanest first.
    pub(super) fn group(&self) -> Option<(u128, &str)> {
        Some((self.left?, &self.label))
    }
}

fn products(Leaves { pattern, objects }: &Leaves) -> String {
    let kinds = Vec::from_iter(objects.iter().map(|(periodic, count)| match count {
        1 => label(periodic),
        _ => format!("{count} × {}", label(periodic)),
    }));
    match pattern.population() {
        0 => "nothing".into(),
        cells if kinds.is_empty() => counted(cells, "cell"),
        _ => kinds.join(", "),
    }
}
