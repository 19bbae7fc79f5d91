//! What a search has found, and in which soups.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::driver::is_record;
use super::searched_rule::{catagolue_spelling, searched_rule};
use crate::analysis::ObjectShape;
use crate::analysis::names::name_of;
use crate::format::codec::catagolue::soup_name;
use crate::format::codec::hashsoup::{SoupSymmetry, check_seed};
use crate::model::{Automaton, Error, Rect, Result};
use crate::search::index_set::IndexSet;
use crate::store::Pattern;

const MAX_SAMPLES: usize = 10;
/// Catagolue gives no apgcode to an object whose code is longer, or that fits this area in no phase.
const MAX_CODE_LENGTH: usize = 1280;
const MAX_AREA: u128 = 40_000;

/// The objects in some of the soups of one root, under one rule and one symmetry.
///
/// It prints as the text that apgsearch writes, with a few more fields, and [`read`](Self::read)
/// takes either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haul {
    rule: Automaton,
    symmetry: SoupSymmetry,
    root: String,
    pub(super) indices: IndexSet,
    pub(super) objects: Entries,
    pub(super) notable: Entries,
    pub(super) longest: Option<(u64, u64)>,
}

pub(super) type Entries = BTreeMap<String, HaulEntry>;

/// How often one thing was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HaulEntry {
    /// How many there were.
    pub count: u64,
    /// The indices of the first ten soups that had one.
    pub samples: Vec<u64>,
}

impl HaulEntry {
    pub(super) fn add(&mut self, count: u64, samples: &[u64]) {
        self.count = self.count.saturating_add(count);
        for &index in samples {
            if let Err(place @ ..MAX_SAMPLES) = self.samples.binary_search(&index) {
                self.samples.truncate(MAX_SAMPLES - 1);
                self.samples.insert(place, index);
            }
        }
    }
}

pub(super) fn add_entry(entries: &mut Entries, code: &str, count: u64, samples: &[u64]) {
    match entries.get_mut(code) {
        Some(entry) => entry.add(count, samples),
        None => entries.entry(code.to_owned()).or_default().add(count, samples),
    }
}

/// Whether `code` is the label of a [notable](Haul::notable) soup, and not of an object.
pub(super) fn is_notable(code: &str) -> bool {
    ["methuselah_", "messless_", "megasized_"].iter().any(|kind| code.starts_with(kind))
}

/// An object's code on Catagolue: its apgcode, or `ov_` and its kind if it is too large for one.
pub(super) fn code_of(shape: &ObjectShape) -> Cow<'_, str> {
    let code = shape.periodic.apgcode.as_deref().unwrap_or_default();
    if code.len() <= MAX_CODE_LENGTH && shape.envelope.area() <= MAX_AREA {
        return code.into();
    }
    let (prefix, cells) = code.split_once('_').unwrap_or_default();
    let mut bounds = shape.phases.iter().filter_map(|cells| Rect::around(cells.iter().copied()));
    if cells.len() <= MAX_CODE_LENGTH && bounds.any(|bounds| bounds.area() <= MAX_AREA) {
        return code.into();
    }
    format!("ov_{}", prefix.trim_start_matches('x')).into()
}

impl Haul {
    /// An empty haul. The rule must be the same when turned or mirrored, and must not be a table with
    /// more than two states. The haul keeps one spelling of the rule, with no History or Super.
    pub fn new(rule: &Automaton, symmetry: SoupSymmetry, root: &str) -> Result<Self> {
        check_seed(root)?;
        Ok(Self::unchecked(searched_rule(rule)?, symmetry, root))
    }

    /// A root made of a random `number`. It does not end in a digit, which would run into the index.
    pub fn root_from(number: u64) -> String {
        format!("k_{number:016x}_")
    }

    fn unchecked(rule: Automaton, symmetry: SoupSymmetry, root: &str) -> Self {
        Self {
            rule,
            symmetry,
            root: root.to_owned(),
            indices: IndexSet::default(),
            objects: Entries::new(),
            notable: Entries::new(),
            longest: None,
        }
    }

    /// An empty haul for more soups of the same search. It knows the longest lifespan so far.
    pub(super) fn next_part(&self) -> Self {
        Self {
            longest: self.longest,
            ..Self::unchecked(self.rule.clone(), self.symmetry, &self.root)
        }
    }

    /// The rule.
    pub fn rule(&self) -> &Automaton {
        &self.rule
    }

    /// The shape of the soups.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// What each soup's seed begins with. Its index follows.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The indices of the soups, in order.
    pub fn indices(&self) -> &[Range<u64>] {
        self.indices.ranges()
    }

    /// How many soups there are.
    pub fn soups(&self) -> u64 {
        self.indices.len()
    }

    /// The objects by their codes on Catagolue: apgcodes, `ov_` for those too large to have one, `yl`
    /// and `zz_` for growth, and `PATHOLOGICAL` for what neither settled nor grew.
    pub fn objects(&self) -> &BTreeMap<String, HaulEntry> {
        &self.objects
    }

    /// The [`objects`](Self::objects), commonest first.
    pub fn commonest_first(&self) -> Vec<(&str, &HaulEntry)> {
        let mut objects =
            Vec::from_iter(self.objects.iter().map(|(code, entry)| (&code[..], entry)));
        tiny_sort::stable::sort_by_key(&mut objects, |(_, entry)| Reverse(entry.count));
        objects
    }

    /// The soups that lived long (`methuselah_25k`), died out late (`messless_5h`) or had a large
    /// final population (`megasized_30h`).
    pub fn notable(&self) -> &BTreeMap<String, HaulEntry> {
        &self.notable
    }

    /// The generation at which the longest-lived soup settled, and its index.
    pub fn longest(&self) -> Option<(u64, u64)> {
        self.longest
    }

    /// The common name of the object of `code`, if it has one under this rule.
    pub fn name_of(&self, code: &str) -> Option<&'static str> {
        name_of(code, &self.rule)
    }

    pub(super) fn seed(&self, index: u64) -> String {
        format!("{}{index}", self.root)
    }

    /// The soup of `index`. Its name can be opened as a pattern.
    pub fn soup(&self, index: u64) -> Pattern {
        let seed = self.seed(index);
        let mut soup =
            Pattern { rule: self.rule.clone(), ..Pattern::from(self.symmetry.soup(&seed)) };
        soup.name = soup_name(self.symmetry, &seed);
        if self.rule != Automaton::default() {
            soup.name += &format!("/{}", self.rule_code());
        }
        soup
    }

    /// The rule as Catagolue spells it, such as `b3s23`, `g4b2s345` or `r5b34t45s34t58`.
    pub fn rule_code(&self) -> String {
        catagolue_spelling(&self.rule)
    }

    /// Whether the two have the same rule, symmetry and root.
    pub fn is_same_search(&self, other: &Haul) -> bool {
        (&self.rule, self.symmetry, &self.root) == (&other.rule, other.symmetry, &other.root)
    }

    /// Whether `other` is of the same search, and has no soup that this haul lacks.
    pub fn contains(&self, other: &Haul) -> bool {
        let is_held =
            |range: &Range<u64>| self.indices.first_held_in(range.clone()).as_ref() == Some(range);
        self.is_same_search(other) && other.indices().iter().all(is_held)
    }

    /// Adds `other`. It fails if `other` is from another search, or if the two hauls share a soup.
    pub fn merge(&mut self, other: &Haul) -> Result<()> {
        if !self.is_same_search(other) {
            let [mine, theirs] = [&*self, other]
                .map(|haul| format!("{} in {} from {}", haul.rule, haul.symmetry, haul.root));
            return Err(Error::Unsupported(format!("it is a search of {theirs}, not of {mine}")));
        }
        let mut ranges = other.indices().iter();
        if let Some(both) = ranges.find_map(|range| self.indices.first_held_in(range.clone())) {
            return Err(Error::Unsupported(format!(
                "the soups {} to {} would be counted twice",
                both.start,
                both.end - 1
            )));
        }
        self.add(other);
        Ok(())
    }

    pub(super) fn add(&mut self, other: &Haul) {
        self.indices.insert_all(other.indices());
        for (mine, theirs) in
            [(&mut self.objects, &other.objects), (&mut self.notable, &other.notable)]
        {
            for (code, entry) in theirs {
                add_entry(mine, code, entry.count, &entry.samples);
            }
        }
        if let Some((lifespan, index)) = other.longest {
            self.add_lifespan(lifespan, index);
        }
    }

    pub(super) fn add_lifespan(&mut self, lifespan: u64, index: u64) {
        if is_record(self.longest, lifespan, index) {
            self.longest = Some((lifespan, index));
        }
    }
}
