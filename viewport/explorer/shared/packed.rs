//! How the library's types travel to and from a helper.

use std::ops::Deref;

use coordlife::analysis::Search;
use coordlife::format::{self, Format, ReadOptions};
use coordlife::search::Haul;
use coordlife::{Automaton, Cell, Colony, Options, Pattern};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Whatever is packed was within the memory limit already.
const NO_LIMIT: usize = usize::MAX / 4;

#[derive(Clone, Debug)]
pub struct Packed<T>(pub T);

/// The options that a study or a search heeds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub threads: Option<usize>,
    pub max_memory: usize,
}

impl Limits {
    pub fn of(&Options { threads, max_memory, .. }: &Options) -> Self {
        Self { threads, max_memory }
    }

    pub fn search(self) -> Search {
        let Self { threads, max_memory } = self;
        Search {
            options: Options { threads, max_memory, ..Options::default() },
            ..Search::default()
        }
    }
}

pub trait Text: Sized {
    fn to_text(&self) -> anyhow::Result<String>;

    fn from_text(text: &str) -> anyhow::Result<Self>;
}

/// It leaves its comments behind, and with them any script.
impl Text for Pattern {
    fn to_text(&self) -> anyhow::Result<String> {
        let mut text = Vec::new();
        let bare = Pattern { comments: Vec::new(), ..self.clone() };
        format::write(&bare, Format::Macrocell, &mut text, NO_LIMIT)?;
        Ok(String::from_utf8(text)?)
    }

    fn from_text(text: &str) -> anyhow::Result<Self> {
        let reading = ReadOptions { max_memory: NO_LIMIT, ..ReadOptions::default() };
        Ok(format::read(text.as_bytes(), &reading)?.pattern)
    }
}

impl Text for Automaton {
    fn to_text(&self) -> anyhow::Result<String> {
        Pattern { rule: self.clone(), ..Pattern::default() }.to_text()
    }

    fn from_text(text: &str) -> anyhow::Result<Self> {
        Ok(Pattern::from_text(text)?.rule)
    }
}

/// Its cells lose their states.
impl Text for Colony {
    fn to_text(&self) -> anyhow::Result<String> {
        Ok(serde_json::to_string(&Vec::from_iter(self.cells().map(|cell| (cell.x, cell.y))))?)
    }

    fn from_text(text: &str) -> anyhow::Result<Self> {
        Ok(serde_json::from_str::<Vec<(i64, i64)>>(text)?.into_iter().map(Cell::from).collect())
    }
}

impl Text for Haul {
    fn to_text(&self) -> anyhow::Result<String> {
        Ok(self.to_string())
    }

    fn from_text(text: &str) -> anyhow::Result<Self> {
        Ok(Haul::read(text.as_bytes())?)
    }
}

impl<T> Deref for Packed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Text> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_text().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'a, T: Text> Deserialize<'a> for Packed<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_text(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}
