//! The facts about an identified object, as a panel shows them.

use std::borrow::Cow;

use coordlife::Pattern;
use coordlife::analysis::Identity;

use crate::explorer::shared::thumbnail::Thumbnail;
use crate::report::label;
use coordlife::report::Description;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    /// The main facts, in one line.
    pub headline: String,
    pub title: String,
    pub figures: Vec<(Cow<'static, str>, String)>,
    /// An oscillator's rotor is accented.
    pub picture: Thumbnail,
    pub apgcode: Option<String>,
    pub period: Option<u64>,
}

impl Card {
    pub(super) fn new(description: &Description, object: &Pattern) -> Self {
        let engine = description.growth.as_ref().and_then(|growth| growth.engine());
        let motion = description.periodic().or(engine.map(|engine| &engine.motion));
        let mut figures = Vec::new();
        if let Some(motion) = motion.filter(|motion| motion.period > 1) {
            figures.push(("period", motion.period.to_string()));
        }
        if let Some(speed) = motion.and_then(|motion| motion.speed()) {
            figures.push(("speed", speed));
        }
        figures.extend(description.figures());
        Self {
            headline: description.headline(),
            title: match (description.name(), description.periodic(), &description.growth) {
                (Some(name), ..) => name.into(),
                (None, Some(periodic), _) => label(periodic),
                (None, None, Some(growth)) => growth.kind().into(),
                (None, None, None) => match description.identity {
                    Identity::Dies(0) => "empty".into(),
                    Identity::Dies(_) => "dies".into(),
                    _ => "no period found".into(),
                },
            },
            figures: figures.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            picture: match &description.profile {
                Some(profile) if !profile.rotor.is_empty() && !object.colony.has_states() => {
                    Thumbnail::with_accents(&profile.stator, &profile.rotor)
                }
                _ => Thumbnail::of(object),
            },
            apgcode: description.apgcode().map(str::to_owned),
            period: motion.map(|motion| motion.period),
        }
    }

    /// This card, for an object that has a `name` of its own.
    pub(super) fn named(self, name: &str) -> Self {
        if name.is_empty() || self.title.eq_ignore_ascii_case(name) {
            return self;
        }
        Self { title: name.into(), ..self.of(name) }
    }

    /// This card, with `what` before its headline.
    pub(super) fn of(self, what: &str) -> Self {
        Self { headline: format!("{what}: {}", self.headline), ..self }
    }
}
