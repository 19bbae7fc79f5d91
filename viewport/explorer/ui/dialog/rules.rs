//! The Rule dialog, which lists the rules that have names and takes any other as it is typed.

use coordlife::{Automaton, NamedRule, RuleAndBoard, printable};

use super::film::Subject;
use super::lists::{matching, row};
use super::{Dialog, Editor, Effect, Field, Row, Value};
use crate::explorer::tab::editing::Edit;

const TEXT: &str =
    "Choose a rule, or type its name or its spelling, such as B36/S23 or B3/S23:T40,30.";

pub fn rules(current: Automaton) -> Dialog {
    let spelling = printable(&current);
    // Nothing is parsed here, since there are hundreds of names.
    let mut rows =
        Vec::from_iter(Automaton::named().map(|NamedRule { name, spelling, family }| {
            rule_row(name, spelling, family, Edit::RuleNamed(spelling.to_owned()))
        }));
    // The present rule comes first, and so is what is chosen while the field has it.
    let known = rows.iter().position(|row| row.detail == spelling).map(|place| rows.remove(place));
    let (name, family) = known.as_ref().map_or(("Current rule", ""), |row| (&row.label, &row.note));
    rows.insert(0, rule_row(name, &spelling, family, Edit::Rule(current)));

    let field = Field { label: "Rule", value: Value::Text(Editor::suggesting(&spelling)) };
    let source = move |query: &str| {
        if query == spelling { rows.clone() } else { found(&rows, query.trim()) }
    };
    // What matches no row may name a table. If not, it is a misspelt rule, and the parser says how.
    let answer = |fields: &[Field]| {
        let text = fields[0].text().trim();
        if text.contains('/') {
            text.parse::<RuleAndBoard>()?;
        }
        Ok(Effect::Do(Edit::RuleNamed(text.to_owned()).into()))
    };
    Dialog { answer: Some(Box::new(answer)), ..Dialog::listing("Rule", TEXT, field, source) }
}

fn rule_row(name: &str, spelling: &str, family: &str, edit: Edit) -> Row {
    let rule = if let Edit::Rule(rule) = &edit { Some(rule.clone()) } else { None };
    let film = Some(Subject::Soup(spelling.to_owned(), rule));
    Row { note: family.to_owned(), film, ..row(name, spelling, edit) }
}

/// The rows that match `query`. If the query is a rule, that rule is first.
fn found(rows: &[Row], query: &str) -> Vec<Row> {
    let mut found = matching(rows, query);
    if let Ok(rule) = query.parse::<Automaton>() {
        let spelling = printable(&rule);
        let names = rows.iter().filter(|row| row.detail == spelling);
        let named = names.min_by_key(|row| !row.label.eq_ignore_ascii_case(query)).cloned();
        let first = named.unwrap_or_else(|| rule_row("As typed", &spelling, "", Edit::Rule(rule)));
        found.retain(|row| row.label != first.label);
        found.insert(0, first);
    } else if !found.is_empty() && !query.is_empty() && !query.contains([' ', '/']) {
        // A table's name may be part of a known name.
        let edit = Edit::RuleNamed(query.to_owned());
        found.push(rule_row("The rule table of this name", query, "", edit));
    }
    found
}
