//! What the memo can be asked about a square, in one byte.

use super::streams::LaneQuestion;

/// Equal quarters mean an equal level, so a question need not say how large its square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Question(pub u8);

/// No question is 0 or 255: the memo needs those for itself.
const FIRST_POWER: u8 = 1;
const FROM_ODD: u8 = 64;
const FIRST_OF_LANES: u8 = 65;
const FIRST_LENGTH: u8 = FIRST_OF_LANES + LaneQuestion::COUNT;
/// Is added to the question of a leap, if its answer is to be in two layers.
const LAYERED: u8 = 128;
const LENGTHS: usize = (LAYERED - 1 - FIRST_LENGTH) as usize;

impl Question {
    /// The middle one generation after an odd one, under a rule that alternates. Longer leaps
    /// always start from an even one.
    pub const FROM_ODD: Self = Self(FROM_ODD);

    /// How many values [`rank`](Self::rank) has.
    pub const RANKS: usize = FROM_ODD as usize;

    /// The middle after 2^`power` generations, up to 2^62.
    pub fn after_power(power: u32) -> Self {
        Self(FIRST_POWER + power as u8)
    }

    pub fn of_lanes(question: LaneQuestion) -> Self {
        Self(FIRST_OF_LANES + question.number())
    }

    pub fn layered(self) -> Self {
        Self(self.0 | LAYERED)
    }

    /// It is higher for a longer leap, and 0 for whatever is cheap or seldom asked again.
    pub fn rank(self) -> usize {
        let plain = self.0 & !LAYERED;
        if plain < FROM_ODD { plain.into() } else { 0 }
    }

    pub fn has_a_square_for_answer(self) -> bool {
        !(FIRST_OF_LANES..FIRST_LENGTH).contains(&self.0)
    }

    pub fn is_of_a_plain_leap(self) -> bool {
        self.0 & LAYERED == 0 && self.has_a_square_for_answer()
    }

    /// Whether it means something only as long as its [`Lengths`] are kept.
    pub fn is_of_a_length(self) -> bool {
        self.0 & !LAYERED >= FIRST_LENGTH
    }
}

/// The lengths of leaps that were no power of two. The length and a square's level together say how
/// far that square was advanced, so one question serves a whole leap.
#[derive(Default)]
pub(super) struct Lengths(Vec<u64>);

impl Lengths {
    /// The question for a leap of `length`, unless there are none left.
    pub fn question(&mut self, length: u64) -> Option<Question> {
        if length.is_power_of_two() {
            return Some(Question::after_power(length.ilog2()));
        }
        let place = self.0.iter().position(|&known| known == length).unwrap_or(self.0.len());
        if place == LENGTHS {
            return None;
        } else if place == self.0.len() {
            self.0.push(length);
        }
        Some(Question(FIRST_LENGTH + place as u8))
    }
}
