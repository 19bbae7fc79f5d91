//! Patterns that need no file: the built-in ones, apgcodes and soups.

use std::io;
use std::path::Path;

use super::soup;
use crate::catalogue;
use crate::format::codec::catagolue;
use crate::format::{Loaded, ReadOptions, apply_options};
use crate::model::{Error, Result};
use crate::store::Pattern;

/// The pattern that `name` stands for, if it is a built-in name (`acorn`), an apgcode (`xq4_153` or
/// `xq4_153/b3s23`), one of Catagolue's soups (`soup:C1/k_abc123`), the address of either on
/// Catagolue, or a random soup (`soup:16x16`).
pub(super) fn named(name: &str, options: &ReadOptions) -> Option<Result<Loaded>> {
    let pattern = if let Some(size) = size_before_rule(name) {
        Err(Error::Unsupported(format!(
            "soup:{size} takes its rule from --rule, not after a slash"
        )))
    } else if let Some(pattern) = catagolue::pattern(name, options) {
        pattern
    } else if let Some(size) = name.strip_prefix("soup:") {
        soup::parse_size(size).and_then(|(width, height)| {
            let colony = soup::within(width, height, options.seed, options.max_memory)?;
            Ok(Pattern { name: format!("{name} --seed {}", options.seed), ..colony.into() })
        })
    } else {
        Ok(catalogue::find(name)?.pattern())
    };
    Some(pattern.and_then(|pattern| apply_options(pattern, options)))
}

/// Says that `source` is neither a file nor a name, and which names are nearly that.
pub(super) fn not_found(source: &Path) -> Error {
    let mut problem = "there is no such file, and it is neither an apgcode nor a name that `coordlife patterns` lists".to_owned();
    // A path with an extension or a folder was meant as a file.
    let is_bare = source.extension().is_none() && source.components().count() == 1;
    let near = source.to_str().filter(|_| is_bare).map(catalogue::near_names).unwrap_or_default();
    if !near.is_empty() {
        problem += &format!(". Did you mean \"{}\"?", near.join("\" or \""));
    }
    io::Error::new(io::ErrorKind::NotFound, problem).into()
}

/// The `WxH` of `soup:WxH/…`, unless that is one of Catagolue's symmetries, as `8x32` is.
fn size_before_rule(name: &str) -> Option<&str> {
    let (size, _) = name.strip_prefix("soup:")?.split_once('/')?;
    (soup::parse_size(size).is_ok() && size.parse::<soup::SoupSymmetry>().is_err()).then_some(size)
}
