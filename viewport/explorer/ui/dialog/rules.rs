//! The Rule dialog, which lists the rules that have names and takes any other as it is typed.

use coordlife::{Automaton, NamedRule, Pattern, RuleAndBoard, printable};

use super::lists::{matching, row};
use super::sample_soup::SampleSoup;
use super::{Dialog, Editor, Effect, Field, Row, Value};
use crate::clock::Instant;
use crate::explorer::command::Command;
use crate::explorer::shared::jobs::Job;
use crate::explorer::shared::thumbnail::Thumbnail;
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
    Dialog {
        answer: Some(Box::new(answer)),
        sample: Some(SampleSoup::default()),
        ..Dialog::listing("Rule", TEXT, field, source)
    }
}

/// Its preview is blank until its soup is ready, so that the list keeps its width.
fn rule_row(name: &str, spelling: &str, family: &str, edit: Edit) -> Row {
    let preview = Some(Thumbnail::of(&Pattern::default()));
    Row { note: family.to_owned(), preview, ..row(name, spelling, edit) }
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

impl Dialog {
    fn sample_and_row(&mut self) -> Option<(&mut SampleSoup, &mut Row)> {
        let list = self.list.as_mut()?;
        Some((self.sample.as_mut()?, list.rows.get_mut(list.chosen?)?))
    }

    /// The job that runs the chosen rule's soup, unless that has been asked for already.
    pub fn sample_job(&mut self) -> Option<Job<Vec<Pattern>>> {
        let (sample, row) = self.sample_and_row()?;
        match &row.effect {
            Effect::Do(Command::Edit(Edit::Rule(rule))) => sample.job(&row.detail, Some(rule)),
            _ => sample.job(&row.detail, None),
        }
    }

    pub fn play_sample(&mut self, frames: Vec<Pattern>, now: Instant) {
        if let Some(sample) = &mut self.sample {
            sample.play(frames, now);
        }
    }

    /// When the soup's next frame is due.
    pub fn deadline(&self) -> Option<Instant> {
        self.list.as_ref()?.chosen.and(self.sample.as_ref()?.deadline())
    }

    /// Shows the soup's next frame if that is due, and says whether it was.
    pub fn animate(&mut self, now: Instant) -> bool {
        let Some((sample, row)) = self.sample_and_row() else { return false };
        let Some(frame) = sample.next_frame(now) else { return false };
        row.preview = Some(frame);
        true
    }
}
