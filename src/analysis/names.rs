//! The names of objects, by their apgcodes.

use crate::catalogue::{self, Entry};
use crate::model::{Automaton, RuleAndBoard, TwoStateRule};

/// The name of an object under `rule`. A still life of Life is named by its shape, under any
/// two-state rule on the square grid. Any other object is named only under its own rule.
pub(crate) fn name_of(apgcode: &str, rule: &Automaton) -> Option<&'static str> {
    let is_square_still_life =
        apgcode.starts_with("xs") && matches!(rule, Automaton::TwoState(_)) && !rule.is_hexagonal();
    let mut entries = catalogue::with_apgcode(apgcode);
    let entry =
        entries.find(|entry| (is_square_still_life && entry.is_life()) || runs_under(entry, rule));
    entry.map(Entry::common_name)
}

/// Whether `rule` is the rule of `entry`, however it is spelt.
pub(super) fn runs_under(entry: &Entry, rule: &Automaton) -> bool {
    if entry.is_life() {
        return rule.two_state().is_ok_and(|rule| rule.phases() == TwoStateRule::LIFE.phases());
    }
    let own = entry.rule().parse::<RuleAndBoard>();
    own.is_ok_and(|own| own.rule.simplest() == rule.simplest())
}
