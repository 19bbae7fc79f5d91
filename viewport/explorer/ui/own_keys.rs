//! The `[keys]` table of `settings.toml`, whose keys come before those of the keymap.

use anyhow::{Context, Result};

use super::Chord;
use super::keymap::{Binding, MENUS, Menu, binding_for};

/// One of the user's keys, and what it does. It does nothing if it has no binding.
pub struct OwnKey {
    pub chord: Chord,
    pub binding: Option<&'static Binding>,
}

impl OwnKey {
    /// `meaning` is a command as the menus name it, a key of the keymap, or `nothing`.
    pub fn parse(key: &str, meaning: &str) -> Result<Self> {
        let chord = key.parse()?;
        let plain = |name: &str| name.trim().trim_end_matches(['…', '.']).to_lowercase();
        if plain(meaning) == "nothing" {
            return Ok(Self { chord, binding: None });
        }
        let mut bindings = MENUS.iter().flat_map(Menu::bindings);
        let named = bindings.find(|binding| plain(&binding.label) == plain(meaning));
        let binding = named.or_else(|| binding_for(meaning.parse::<Chord>().ok()?.into()));
        let binding = binding
            .with_context(|| format!("{meaning:?} is neither a command nor a key that has one"))?;
        Ok(Self { chord, binding: Some(binding) })
    }
}
