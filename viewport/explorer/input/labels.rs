//! The six cell keys go by position, and every other key by its label. A command whose letter sits
//! among the six moves to the letter that they have set free.

use super::{Key, Stroke};

/// The cell keys as QWERTY labels them, in the reading order of the cursor's cells.
pub const CELL_KEYS: [char; 6] = ['q', 'w', 'a', 's', 'z', 'x'];

/// The labels in the places of the cell keys, as far as they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Labels(pub [char; 6]);

impl Default for Labels {
    fn default() -> Self {
        Self(CELL_KEYS)
    }
}

/// Follows `symbol` from its place in `from` to the same place in `to`, until it is out of `from`.
fn trade(mut symbol: char, from: [char; 6], to: [char; 6]) -> char {
    for _ in 0..from.len() {
        symbol = from.iter().position(|&label| label == symbol).map_or(symbol, |place| to[place]);
    }
    symbol
}

impl Labels {
    /// `stroke` as the keymap knows it. It also learns the labels from what it sees.
    pub fn interpret(&mut self, stroke: &Stroke) -> Stroke {
        let (Key::Char(label), Some(position)) = (stroke.key, stroke.position) else {
            return stroke.clone();
        };
        let place = |letter| CELL_KEYS.iter().position(|&key| key == letter);
        let meant = match (place(position), place(label)) {
            // Other alphabets have none of the commands' letters.
            _ if label.is_alphabetic() && !label.is_ascii() => position,
            _ if !stroke.is_plain() => label,
            (Some(place), _) => {
                self.0[place] = label;
                position
            }
            (None, Some(place)) if self.0[place] == label => {
                self.0[place] = position;
                position
            }
            (None, _) => trade(label, CELL_KEYS, self.0),
        };
        Stroke { key: Key::Char(meant), ..stroke.clone() }
    }

    /// What to press on this keyboard for `keys` of the keymap.
    pub fn spell(&self, keys: &str) -> String {
        let spell_one = |key: &str| match key.to_lowercase().parse::<char>() {
            Ok(letter) => match CELL_KEYS.iter().position(|&key| key == letter) {
                Some(place) => self.0[place],
                None => trade(letter, self.0, CELL_KEYS),
            }
            .to_uppercase()
            .to_string(),
            Err(_) => key.to_owned(),
        };
        // What follows a prefix key goes by its label alone.
        match keys.split_once(", ") {
            Some((prefix, rest)) => format!("{}, {rest}", spell_one(prefix)),
            None => keys.split(' ').map(spell_one).collect::<Vec<_>>().join(" "),
        }
    }
}
