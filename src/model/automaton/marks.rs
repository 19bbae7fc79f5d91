//! What becomes of a cell under a Super rule. A History rule is the same, on the first seven states.
//!
//! The base rule decides which cells are alive, which are those in odd states. The rest is marks.

const ALIVE: u8 = 1;
const MARKED_ALIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const ALIVE_SINCE_START: u8 = 5;
pub(crate) const WALL: u8 = 6;
const SECOND_MARK_ALIVE: u8 = 7;
const SECOND_MARK_DEAD: u8 = 8;
/// From here on a cell that is born can take the state of its parents.
const FIRST_INHERITED: u8 = 9;
/// From here on a live cell leaves no trail, and passes its colour to its offspring.
const FIRST_COLOUR: u8 = 13;
const LABEL_FADING: u8 = 14;
const LABEL_THAT_WILL_FADE: u8 = 16;
const LABEL_FLASHING_1: u8 = 18;
const LABEL_FLASHING_2: u8 = 20;
const LABEL_FLASHING_3: u8 = 22;
const LABEL_THAT_WILL_FLASH: u8 = 24;

/// `will_live` is what the base rule says of `cell`, whose neighbours are `around`.
pub(super) fn next(cell: u8, around: &[u8], will_live: bool) -> u8 {
    let is_walled = around.contains(&WALL);
    match cell {
        WALL => WALL,
        SECOND_MARK_ALIVE | SECOND_MARK_DEAD | FIRST_COLOUR.. if is_walled => 0,
        _ if is_alive(cell) && will_live && !is_walled => cell,
        _ if is_alive(cell) => died(cell),
        _ if will_live => born(cell, around),
        _ => stayed_dead(cell, around),
    }
}

pub(super) fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

fn died(cell: u8) -> u8 {
    match cell {
        ALIVE_SINCE_START => MARKED_DEAD,
        FIRST_COLOUR.. => 0,
        _ => cell + 1,
    }
}

fn born(cell: u8, around: &[u8]) -> u8 {
    if cell == MARKED_DEAD || cell == SECOND_MARK_DEAD {
        return cell - 1;
    }
    let parents = || around.iter().copied().filter(|&state| is_alive(state));
    let Some(highest) = parents().max() else { return ALIVE };
    // A parent that is only marked does not spoil the colour of the others.
    let ignored = if highest >= FIRST_COLOUR { MARKED_ALIVE } else { SECOND_MARK_ALIVE };
    if highest >= FIRST_INHERITED && parents().all(|parent| parent == highest || parent == ignored)
    {
        highest
    } else if parents().all(|parent| parent == SECOND_MARK_ALIVE || parent >= FIRST_COLOUR) {
        FIRST_COLOUR
    } else {
        ALIVE
    }
}

/// Labels fade or flash when life comes near, and pass that on to each other.
fn stayed_dead(cell: u8, around: &[u8]) -> u8 {
    let sees = |state: u8| around.contains(&state);
    let is_disturbed = || sees(LABEL_FADING) || around.iter().any(|&state| is_alive(state));
    match cell {
        LABEL_FADING => 0,
        LABEL_THAT_WILL_FADE if is_disturbed() => LABEL_FADING,
        LABEL_THAT_WILL_FLASH if is_disturbed() || sees(LABEL_FLASHING_1) => LABEL_FLASHING_1,
        LABEL_FLASHING_1 if sees(LABEL_FLASHING_3) => LABEL_FLASHING_3,
        LABEL_FLASHING_2 if sees(LABEL_FLASHING_1) => LABEL_FLASHING_1,
        LABEL_FLASHING_3 if sees(LABEL_FLASHING_2) => LABEL_FLASHING_2,
        _ => cell,
    }
}
