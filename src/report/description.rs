//! Everything that `identify` says about a pattern.

use crate::analysis::{self, Growth, Identity, Kind, Periodic, Profile, Search};
use crate::catalogue::Entry;
use crate::model::Result;
use crate::store::Pattern;
use crate::util::Progress;
use crate::util::text::grouped;

/// What a pattern is, with the figures of its cycle if it repeats, or how it grows if it does not.
#[derive(Clone, Debug)]
pub struct Description {
    /// The pattern's own generation, from which the generations of `identity` count.
    pub generation: u64,
    /// Whether it repeats or dies.
    pub identity: Identity,
    /// The figures of one period, if it repeats.
    pub profile: Option<Profile>,
    /// How it grows, if it grows in a known way.
    pub growth: Option<Growth>,
    /// Its entry in the library, if it has one but has no apgcode to be named by.
    pub entry: Option<&'static Entry>,
}

impl Description {
    /// Describes `pattern`. `progress` is told the generations run.
    pub fn of(pattern: &Pattern, search: &Search, progress: &dyn Progress) -> Result<Self> {
        Self::completed(analysis::identify(pattern, search, progress)?, pattern, search, progress)
    }

    /// Describes a pattern whose `identity` is already known.
    pub fn completed(
        identity: Identity,
        pattern: &Pattern,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (profile, growth) = match &identity {
            Identity::Periodic(periodic) => {
                (Some(analysis::profile(pattern, periodic, search, progress)?), None)
            }
            Identity::NotPeriodic(_) => (None, analysis::growth(pattern, search, progress)?),
            Identity::Dies(_) => (None, None),
        };
        let entry = match &identity {
            Identity::Periodic(periodic) if periodic.apgcode.is_some() => None,
            _ => analysis::recognise(pattern, growth.as_ref(), search, progress)?,
        };
        Ok(Self { generation: pattern.generation, identity, profile, growth, entry })
    }

    /// Its name, if the library knows the pattern as a whole.
    pub fn name(&self) -> Option<&'static str> {
        self.entry.map(Entry::common_name).or_else(|| self.periodic()?.name)
    }

    /// How it repeats, if it does.
    pub fn periodic(&self) -> Option<&Periodic> {
        if let Identity::Periodic(periodic) = &self.identity { Some(periodic) } else { None }
    }

    /// Its apgcode, if it has one.
    pub fn apgcode(&self) -> Option<&str> {
        self.periodic()?.apgcode.as_deref()
    }

    /// One line that says what it is.
    pub fn headline(&self) -> String {
        let line =
            self.growth.as_ref().map_or_else(|| self.identity.to_string(), Growth::to_string);
        match self.entry {
            Some(entry) => format!("{line} ({})", entry.common_name()),
            None => line,
        }
    }

    /// Each figure that means something for its kind, with its name.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let (Some(periodic), Some(profile)) = (self.periodic(), &self.profile) else {
            return Vec::new();
        };
        let mut cells = grouped(profile.min_population);
        if profile.max_population > profile.min_population {
            cells += &format!(" to {}", grouped(profile.max_population));
        }
        let mut figures = vec![("cells", cells)];
        if periodic.kind() != Kind::StillLife {
            figures.push(("mod", profile.modulus.to_string()));
            figures.push(("heat", format!("{:.2}", profile.heat)));
        }
        if periodic.kind() == Kind::Oscillator {
            figures.push(("rotor", grouped(profile.rotor.population())));
            figures.push(("stator", grouped(profile.stator.population())));
            figures.push(("volatility", format!("{:.2}", profile.volatility())));
        }
        figures
    }
}
