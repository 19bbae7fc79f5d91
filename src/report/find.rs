//! The finder's results, with their names.

use std::collections::BTreeMap;
use std::fmt;

use hashbrown::HashMap;
use serde::Serialize;

use super::json::ToJson;
use super::species::by_species;
use crate::analysis::{Periodic, Search, census};
use crate::format::{self, Format};
use crate::model::{Automaton, Cell, Cells, Error, Options, Rect, Result, TwoStateRule};
use crate::search::finder::{Finder, Found, Question, SearchPart};
use crate::store::{Colony, Pattern};
use crate::util::text::counted;

/// A result that is wider or taller than this has no apgcode.
const MAX_CODED_SIDE: u64 = 256;
const MAX_REMEMBERED_LEAVES: usize = 1 << 12;

/// A result, with what can be said of it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its cells and rule. It has a name if the library knows it, and a comment that describes it.
    pub pattern: Pattern,
    /// How it repeats, if it was asked to.
    pub periodic: Option<Periodic>,
    /// What it leaves, if it is a reaction.
    pub leaves: Option<Leaves>,
}

/// What a reaction leaves.
#[derive(Clone, Debug)]
pub struct Leaves {
    /// The cells, at the generation at which they are left.
    pub pattern: Pattern,
    /// Each kind of object with its count, the commonest first. It is empty if a census cannot tell.
    pub objects: Vec<(Periodic, usize)>,
}

/// Describes the results of one search.
pub struct Describer {
    rule: TwoStateRule,
    has_apgcodes: bool,
    /// The period and the shift that every result has.
    motion: Option<(u32, Cell)>,
    /// Many reactions leave the same cells, and a census takes far longer than finding one does.
    objects: HashMap<Colony, Vec<(Periodic, usize)>>,
}

impl Describer {
    /// For the results of `finder`.
    pub fn new(finder: &Finder) -> Self {
        let motion = match finder.question() {
            Question::OscillatorOrShip(asked) => {
                Some((asked.period, Cell::new(asked.shift.0.into(), asked.shift.1.into())))
            }
            Question::StillLifes(_) | Question::Stable(_) => Some((1, Cell::default())),
            Question::Parent(_) | Question::Collision(_) | Question::Catalyst(_) => None,
        };
        let rule = finder.rule();
        Self {
            rule,
            has_apgcodes: Automaton::from(rule).is_isotropic(),
            motion,
            objects: HashMap::new(),
        }
    }

    /// Names a result, and what it leaves.
    pub fn describe(&mut self, found: &Found) -> Finding {
        let periodic = self.periodic(&found.colony);
        let leaves = found.leaves.as_ref().map(|colony| Leaves {
            pattern: Pattern { generation: found.generation, ..self.pattern(colony) },
            objects: self.objects_in(colony),
        });
        let mut pattern = self.pattern(&found.colony);
        if let Some(periodic) = &periodic {
            pattern.name = periodic.name.unwrap_or_default().into();
            pattern.comments.extend(periodic.apgcode.clone());
        }
        pattern.comments.extend(leaves.as_ref().map(Leaves::to_string));
        Finding { pattern, periodic, leaves }
    }

    fn pattern(&self, colony: &Colony) -> Pattern {
        Pattern { rule: self.rule.into(), ..colony.clone().into() }
    }

    fn periodic(&self, colony: &Colony) -> Option<Periodic> {
        let (period, shift) = self.motion?;
        let periodic = Periodic::unnamed(period.into(), shift, self.rule.is_hexagonal());
        if !self.has_apgcodes || colony.bounds()?.longer_side() > MAX_CODED_SIDE {
            return Some(periodic);
        }
        let mut phases = vec![Vec::from_iter(colony.cells())];
        if period > 1 {
            let mut cells = Cells::from(colony);
            for _ in 1..period {
                cells.step_under(&self.rule, None, 0).ok()?;
                phases.push(cells.iter().collect());
            }
        }
        Some(periodic.named(&self.rule, phases))
    }

    fn objects_in(&mut self, leaves: &Colony) -> Vec<(Periodic, usize)> {
        let Some(Ok(shape)) =
            leaves.bounds().map(|bounds| leaves.translated(-bounds.left, -bounds.top))
        else {
            return Vec::new();
        };
        if self.objects.len() == MAX_REMEMBERED_LEAVES {
            self.objects.clear();
        }
        let pattern = self.pattern(&shape);
        let count = || {
            // They have settled, so a census needs only the time to see that.
            let options = Options { threads: Some(1), ..Options::default() };
            let search = Search { generations: Some(1 << 10), options };
            let Ok(census) = census(&pattern, &search, |_| true) else { return Vec::new() };
            by_species(&census).iter().map(|same| (same[0].periodic.clone(), same.len())).collect()
        };
        self.objects.entry(shape).or_insert_with(count).clone()
    }
}

impl fmt::Display for Leaves {
    /// A line such as `leaves block x2, glider at generation 31`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let object = |(periodic, count): &(Periodic, usize)| {
            let name = periodic.name.or(periodic.apgcode.as_deref());
            let name = name.map_or_else(|| periodic.kind().to_string(), str::to_owned);
            if *count > 1 { format!("{name} x{count}") } else { name }
        };
        let what = match self.pattern.population() {
            0 => "nothing".into(),
            cells if self.objects.is_empty() => counted(cells, "cell"),
            _ => Vec::from_iter(self.objects.iter().map(object)).join(", "),
        };
        write!(f, "leaves {what} at generation {}", self.pattern.generation)
    }
}

/// The results that `finder` has given, as one pattern. One result stays where it is, and several
/// stand in rows.
pub fn gallery(finder: &Finder) -> Result<Pattern> {
    const GAP: u64 = 10;
    let results = finder.results();
    let mut describer = Describer::new(finder);
    if let [only] = results {
        return Ok(describer.describe(only).pattern);
    }
    let placed =
        || results.iter().filter_map(|found| Some((&found.colony, found.colony.bounds()?)));
    let pitch =
        |side: fn(Rect) -> u64| placed().map(|(_, bounds)| side(bounds)).max().unwrap_or(0) + GAP;
    let (across, down) = (pitch(Rect::width), pitch(Rect::height));
    let columns = results.len().saturating_sub(1).isqrt() as u64 + 1;
    if columns.saturating_mul(across.max(down)) > Rect::PLANE.right as u64 {
        return Err(Error::EdgeOfPlane);
    }
    let cells = (0..).zip(placed()).flat_map(|(index, (colony, bounds))| {
        let (x, y) = ((index % columns * across) as i64, (index / columns * down) as i64);
        colony.cells().map(move |cell| Cell::new(cell.x - bounds.left + x, cell.y - bounds.top + y))
    });
    Ok(describer.pattern(&cells.collect()))
}

#[derive(Serialize)]
struct SearchJson {
    outcome: String,
    complete: bool,
    covered: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    results: Vec<PatternJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<PatternJson>,
}

#[derive(Default, Serialize)]
struct PatternJson {
    rle: Option<String>,
    population: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Box<LeavesJson>>,
}

#[derive(Serialize)]
struct LeavesJson {
    #[serde(flatten)]
    cells: PatternJson,
    generation: u64,
    objects: BTreeMap<String, usize>,
}

impl PatternJson {
    fn of(pattern: Pattern) -> Self {
        let bare = Pattern { name: String::new(), comments: Vec::new(), ..pattern };
        let rle = format::to_string(&bare, Format::Rle).ok();
        Self { rle, population: bare.colony.population(), ..Self::default() }
    }
}

impl From<Finding> for PatternJson {
    fn from(Finding { pattern, periodic, leaves }: Finding) -> Self {
        let leaves = leaves.map(|Leaves { pattern, objects }| LeavesJson {
            generation: pattern.generation,
            cells: Self::of(pattern),
            objects: objects
                .into_iter()
                .filter_map(|(kind, count)| Some((kind.apgcode?, count)))
                .collect(),
        });
        let (apgcode, name) =
            periodic.map(|periodic| (periodic.apgcode, periodic.name)).unwrap_or_default();
        Self { apgcode, name, leaves: leaves.map(Box::new), ..Self::of(pattern) }
    }
}

/// How a search stands, with the results that it has given.
impl ToJson for Finder {
    fn to_json(&self) -> String {
        let mut describer = Describer::new(self);
        let partial = self.partial().filter(|_| self.results().is_empty() && self.covered() < 1.0);
        let search = SearchJson {
            outcome: self.outcome().to_string(),
            complete: self.is_complete(),
            covered: self.covered(),
            part: (self.part() != SearchPart::WHOLE).then(|| self.part().to_string()),
            partial: partial.map(|colony| PatternJson::of(describer.pattern(colony))),
            results: self.results().iter().map(|found| describer.describe(found).into()).collect(),
        };
        serde_json::to_string(&search).expect("every key is a string")
    }
}
