//! Patterns that come from no file: the built-in ones, apgcodes and random soups.

pub mod catalogue;
pub mod soup;

use crate::formats::{self, Loaded, ReadOptions, catagolue};
use crate::model::Result;
use crate::store::Pattern;

/// The pattern that `name` stands for, if it is a built-in name (`acorn`), an apgcode (`xq4_153` or
/// `xq4_153/b3s23`), one of Catagolue's soups (`soup:C1/k_abc123`), the address of either on
/// Catagolue, or a random soup (`soup:16x16`).
pub fn named(name: &str, options: &ReadOptions) -> Option<Result<Loaded>> {
    if let Some(pattern) = catagolue::pattern(name) {
        return Some(pattern.and_then(|pattern| formats::adopt(pattern, options)));
    }
    let (colony, title) = if let Some(entry) = catalogue::find(name) {
        (Ok(entry.colony()), entry.name().to_owned())
    } else if let Some(size) = name.strip_prefix("soup:") {
        let soup = soup::parse_size(size).and_then(|(width, height)| {
            soup::within(width, height, options.seed, options.max_memory)
        });
        (soup, format!("{name} --seed {}", options.seed))
    } else {
        return None;
    };
    let pattern = colony.map(|colony| Pattern { colony, name: title, ..Pattern::default() });
    Some(pattern.and_then(|pattern| formats::adopt(pattern, options)))
}
