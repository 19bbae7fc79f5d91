//! What the memo can be asked about a square, in one byte.

/// Equal quarters mean an equal level, so a question need not say how large its square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Question(pub u8);

/// No question is 0 or 255: the memo needs those for itself.
const FIRST_POWER: u8 = 1;
const FROM_ODD: u8 = 64;
const FIRST_LENGTH: u8 = 81;
const LENGTHS: usize = 46;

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

    /// It is higher for a longer leap, and 0 for those that are seldom asked again.
    pub fn rank(self) -> usize {
        if self.0 < FROM_ODD { self.0.into() } else { 0 }
    }

    pub fn has_a_square_for_answer(self) -> bool {
        true
    }

    /// Whether it means something only as long as its [`Lengths`] are not cleared.
    pub fn is_of_a_length(self) -> bool {
        self.0 >= FIRST_LENGTH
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
