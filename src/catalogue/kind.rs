//! What sort of thing a pattern is.

use std::fmt;

/// What sort of thing a pattern is.
///
/// Running a pattern can show that it is one of the kinds up to [`Quadratic`](Self::Quadratic). Where
/// that shows nothing, or the pattern is known for something else, its kind is model-labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// It stands still, and sends out ships.
    Gun,
    /// It moves, and leaves something other than ships.
    Puffer,
    /// It moves, and leaves only ships.
    Rake,
    /// Its population grows with the square of the time, as a breeder's or a spacefiller's does.
    Quadratic,
    /// It grows for ever in some other way, as a sawtooth does.
    Growth,
    /// It makes copies of itself.
    Replicator,
    /// It is small, and takes long to settle.
    Methuselah,
    /// It turns a glider or another ship.
    Reflector,
    /// It destroys what hits it, and recovers.
    Eater,
    /// It moves a signal such as a Herschel, or turns it into another.
    Conduit,
    /// It gates, stores, counts or computes.
    Circuit,
    /// It shows what happens when some objects meet.
    Reaction,
    /// It is a trail that burns from one end.
    Fuse,
    /// It repeats along a line.
    Wick,
    /// It repeats across the plane.
    Agar,
    /// It is stable only beside another object.
    InductionCoil,
    /// It soon dies.
    Spark,
    /// It is small, and soon becomes something else.
    Seed,
    /// It has no parent.
    GardenOfEden,
    /// It is none of the others.
    Other,
}

impl Kind {
    /// Every kind, in an order for browsing.
    pub const ALL: [Kind; 23] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Rake,
        Self::Quadratic,
        Self::Growth,
        Self::Replicator,
        Self::Methuselah,
        Self::Reflector,
        Self::Eater,
        Self::Conduit,
        Self::Circuit,
        Self::Reaction,
        Self::Fuse,
        Self::Wick,
        Self::Agar,
        Self::InductionCoil,
        Self::Spark,
        Self::Seed,
        Self::GardenOfEden,
        Self::Other,
    ];

    /// The kind whose [`name`](Self::name) this is.
    pub fn named(name: &str) -> Option<Kind> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// Such as `still life`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A heading for the patterns of this kind, such as `Still lifes`.
    pub fn heading(self) -> &'static str {
        self.words().1
    }

    /// Other words that people search for.
    pub(super) fn synonyms(self) -> &'static str {
        match self {
            Self::StillLife => "stable",
            Self::Spaceship => "ship",
            Self::Conduit => "converter",
            Self::Circuit => "logic",
            Self::GardenOfEden => "orphan",
            _ => "",
        }
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::StillLife => ("still life", "Still lifes"),
            Self::Oscillator => ("oscillator", "Oscillators"),
            Self::Spaceship => ("spaceship", "Spaceships"),
            Self::Gun => ("gun", "Guns"),
            Self::Puffer => ("puffer", "Puffers"),
            Self::Rake => ("rake", "Rakes"),
            Self::Quadratic => ("quadratic growth", "Breeders and spacefillers"),
            Self::Growth => ("unusual growth", "Unusual growth"),
            Self::Replicator => ("replicator", "Replicators"),
            Self::Methuselah => ("methuselah", "Methuselahs"),
            Self::Reflector => ("reflector", "Reflectors"),
            Self::Eater => ("eater", "Eaters"),
            Self::Conduit => ("conduit", "Conduits"),
            Self::Circuit => ("circuit", "Circuits"),
            Self::Reaction => ("reaction", "Reactions"),
            Self::Fuse => ("fuse", "Fuses"),
            Self::Wick => ("wick", "Wicks"),
            Self::Agar => ("agar", "Agars"),
            Self::InductionCoil => ("induction coil", "Induction coils"),
            Self::Spark => ("spark", "Sparks"),
            Self::Seed => ("seed", "Seeds"),
            Self::GardenOfEden => ("Garden of Eden", "Gardens of Eden"),
            Self::Other => ("other", "Others"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
