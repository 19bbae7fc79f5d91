//! The library's entries as JSON.

use serde::Serialize;

use super::json::ToJson;
use crate::catalogue::Entry;

#[derive(Serialize)]
struct Entries<'a> {
    patterns: Vec<Facts<'a>>,
}

#[derive(Serialize)]
struct Facts<'a> {
    name: &'a str,
    other_names: Vec<&'a str>,
    kind: &'a str,
    period: Option<u64>,
    speed: Option<&'a str>,
    population: u64,
    discoverer: Option<&'a str>,
    year: Option<u16>,
    rule: &'a str,
    apgcode: Option<&'a str>,
    description: String,
}

impl<'a> Facts<'a> {
    fn of(entry: &'a Entry) -> Self {
        Self {
            name: entry.name(),
            other_names: entry.other_names().collect(),
            kind: entry.kind().name(),
            period: entry.period(),
            speed: entry.speed(),
            population: entry.population(),
            discoverer: entry.discoverer(),
            year: entry.year(),
            rule: entry.rule(),
            apgcode: entry.apgcode(),
            description: entry.description(),
        }
    }
}

impl ToJson for Vec<&Entry> {
    fn to_json(&self) -> String {
        let entries = Entries { patterns: self.iter().copied().map(Facts::of).collect() };
        serde_json::to_string(&entries).expect("every key is a string")
    }
}
