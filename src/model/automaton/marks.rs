//! What becomes of a cell under a Super rule. A History rule is the same, on the first seven states.
//!
//! The base rule decides which cells are alive, which are those in odd states. The rest is marks.

pub(crate) const WALL: u8 = 6;
/// From here on a live cell leaves no trail, and passes its colour to its offspring.
const FIRST_COLOUR: u8 = 13;

/// `will_live` is what the base rule says of `cell`, whose neighbours are `around`.
pub(super) fn next(cell: u8, around: &[u8], will_live: bool) -> u8 {
    let is_walled = around.contains(&WALL);
    match cell {
        WALL => WALL,
        7 | 8 | FIRST_COLOUR.. if is_walled => 0,
        _ if is_alive(cell) && will_live && !is_walled => cell,
        _ if is_alive(cell) => died(cell),
        _ if will_live => born(cell, around),
        _ => stayed_dead(cell, around),
    }
}

fn is_alive(state: u8) -> bool {
    state % 2 == 1
}

fn died(cell: u8) -> u8 {
    match cell {
        5 => 4,
        FIRST_COLOUR.. => 0,
        _ => cell + 1,
    }
}

fn born(cell: u8, around: &[u8]) -> u8 {
    if cell == 4 || cell == 8 {
        return cell - 1;
    }
    let parents = || around.iter().copied().filter(|&state| is_alive(state));
    let Some(highest) = parents().max() else { return 1 };
    // A parent that is only marked does not spoil the colour of the others.
    let ignored = if highest >= FIRST_COLOUR { 3 } else { 7 };
    if highest >= 9 && parents().all(|parent| parent == highest || parent == ignored) {
        highest
    } else if parents().all(|parent| parent == 7 || parent >= FIRST_COLOUR) {
        FIRST_COLOUR
    } else {
        1
    }
}

/// Labels fade or flash when life comes near, and pass that on to each other.
fn stayed_dead(cell: u8, around: &[u8]) -> u8 {
    let sees = |state: u8| around.contains(&state);
    let is_disturbed = || sees(14) || around.iter().any(|&state| is_alive(state));
    match cell {
        14 => 0,
        16 if is_disturbed() => 14,
        24 if is_disturbed() || sees(18) => 18,
        18 if sees(22) => 22,
        20 if sees(18) => 18,
        22 if sees(20) => 20,
        _ => cell,
    }
}
