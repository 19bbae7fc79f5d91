//! Each result as the JSON that `--json` prints. `docs/commands.md` explains the keys.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::description::Description;
use super::species::{by_species, is_rare};
use crate::analysis::{Census, Growth, Identity, Kind, Periodic};
use crate::model::{Engine, Rect};
use crate::search::{Haul, HaulEntry, Tally};
use crate::store::Pattern;

/// A result that the command line can print as JSON.
pub trait ToJson {
    /// One JSON object, on one line.
    fn to_json(&self) -> String;
}

/// The result of a run.
#[derive(Clone, Debug, Serialize)]
pub struct RunReport {
    generation: u64,
    // It can pass 2^64, which a `Value` cannot hold exactly.
    population: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, u128>>,
    rule: String,
    engine: &'static str,
    bounds: Option<Bounds>,
    seconds: f64,
}

#[derive(Clone, Debug, Serialize)]
struct Bounds {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl RunReport {
    /// Reports a run that took `seconds`, and ended on `engine` with this `result`.
    ///
    /// The population and the bounds are given separately, so under a two-state rule the caller
    /// need not copy the cells into `result`.
    pub fn new(
        result: &Pattern,
        population: u128,
        bounds: Option<Rect>,
        engine: Engine,
        seconds: f64,
    ) -> Self {
        Self {
            generation: result.generation,
            population,
            states: (result.rule.states() > 2).then(|| result.colony.state_counts()),
            rule: result.rule_and_board().to_string(),
            engine: engine.name(),
            bounds: bounds.map(|Rect { left, top, right, bottom }| Bounds {
                left,
                top,
                right,
                bottom,
            }),
            seconds,
        }
    }
}

impl ToJson for RunReport {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string or a number")
    }
}

impl ToJson for Description {
    fn to_json(&self) -> String {
        let name = self.name();
        let periodic = match &self.identity {
            Identity::Periodic(periodic) => periodic,
            Identity::Dies(age) => {
                let mut object =
                    json!({ "kind": "dies", "generation": self.generation + age, "name": name });
                if *age == 0 {
                    object["already_empty"] = true.into();
                }
                return object.to_string();
            }
            Identity::NotPeriodic(age) => {
                let growth = self.growth.as_ref().map(growth);
                let kind = "not periodic";
                return json!({ "kind": kind, "searched": age, "growth": growth, "name": name })
                    .to_string();
            }
        };
        let mut object = json!({
            "kind": periodic.kind().to_string(),
            "period": periodic.period,
            "dx": periodic.dx,
            "dy": periodic.dy,
            "speed": periodic.speed(),
            "apgcode": periodic.apgcode,
            "name": name,
        });
        if let Some(profile) = &self.profile {
            object["min_population"] = count(profile.min_population);
            object["max_population"] = count(profile.max_population);
            object["mod"] = profile.modulus.into();
            object["heat"] = profile.heat.into();
            if periodic.kind() == Kind::Oscillator {
                object["rotor"] = count(profile.rotor.population());
                object["stator"] = count(profile.stator.population());
                object["volatility"] = profile.volatility().into();
            }
        }
        object.to_string()
    }
}

impl ToJson for Census {
    fn to_json(&self) -> String {
        (self, None).to_json()
    }
}

/// A census, with the name of the pattern as a whole.
impl ToJson for (&Census, Option<&str>) {
    fn to_json(&self) -> String {
        let &(census, name) = self;
        let species = by_species(census);
        let rows = || species.iter().map(|objects| (&objects[0].periodic, objects.len()));
        let object = json!({
            "name": name,
            "fate": census.fate.name(),
            "generation": census.generation,
            "already_settled": census.already_settled,
            "population": count(census.population),
            "objects": BTreeMap::from_iter(rows().map(|(periodic, count)| (apgcode(periodic), count))),
            "names": names(rows().map(|(periodic, _)| periodic)),
        });
        object.to_string()
    }
}

/// A tally, with the seed of its first soup.
impl ToJson for (&Tally, u64) {
    fn to_json(&self) -> String {
        let &(tally, first_seed) = self;
        let rare = tally.objects.iter().filter(|(_, seen)| is_rare(seen.count, tally.soups));
        let object = json!({
            "soups": tally.soups,
            "first_seed": first_seed,
            "objects": BTreeMap::from_iter(tally.objects.iter().map(|(code, seen)| (code, seen.count))),
            "names": names(tally.objects.values().map(|seen| &seen.periodic)),
            "rare": BTreeMap::from_iter(rare.map(|(code, seen)| (code, seen.seed))),
            "longest": tally.longest.map(|(generation, seed)| json!({ "generation": generation, "seed": seed })),
            "growing": tally.growing,
            "unsettled": tally.unsettled,
            "too_large": tally.too_large,
        });
        object.to_string()
    }
}

impl ToJson for Haul {
    fn to_json(&self) -> String {
        fn counts(entries: &BTreeMap<String, HaulEntry>) -> BTreeMap<&String, u64> {
            entries.iter().map(|(code, entry)| (code, entry.count)).collect()
        }
        let all = self.objects().iter().chain(self.notable());
        let names = self.objects().keys().filter_map(|code| Some((code, self.name_of(code)?)));
        let object = json!({
            "soups": self.soups(),
            "root": self.root(),
            "rule": self.rule().to_string(),
            "symmetry": self.symmetry().to_string(),
            "indices": Vec::from_iter(self.indices().iter().map(|range| [range.start, range.end - 1])),
            "objects": counts(self.objects()),
            "notable": counts(self.notable()),
            "samples": BTreeMap::from_iter(all.map(|(code, entry)| (code, &entry.samples))),
            "names": BTreeMap::from_iter(names),
            "longest": self.longest().map(|(generation, index)| json!({ "generation": generation, "index": index })),
        });
        object.to_string()
    }
}

fn growth(growth: &Growth) -> Value {
    let motion = growth.engine().map(|engine| &engine.motion);
    json!({
        "kind": growth.kind(),
        "period": motion.map(|motion| motion.period),
        "speed": motion.and_then(Periodic::speed),
    })
}

/// A `Value` holds no integer above 2^64 - 1, so a larger count becomes a float.
fn count(cells: u128) -> Value {
    u64::try_from(cells).map_or(json!(cells as f64), Value::from)
}

/// An object that needs a wall has no apgcode, so it is listed by its period, as in `walled_p2`.
fn apgcode(periodic: &Periodic) -> String {
    periodic.apgcode.clone().unwrap_or_else(|| format!("walled_p{}", periodic.period))
}

fn names<'a>(species: impl Iterator<Item = &'a Periodic>) -> BTreeMap<String, &'static str> {
    species.filter_map(|periodic| Some((apgcode(periodic), periodic.name?))).collect()
}
