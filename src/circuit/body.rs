//! The cells of a part that stay, without the sample signals that are drawn with it.

use super::sandbox::{Bitboard, Runner, Signal, Signals};
use crate::model::components::clusters;
use crate::model::{Cell, Rect, Result};
use crate::util::Progress;

const MAX_PERIOD: usize = 256;
/// The ghost of an output is a spark, which is gone within so many generations.
const MAX_GHOST_LIFE: u32 = 24;
const MAX_UNKNOWN_CELLS: u32 = 40;

/// A still life or an oscillator, usually in several pieces.
pub(super) struct Body {
    pub phases: Vec<Bitboard>,
    /// The cells that are ever alive.
    pub envelope: Bitboard,
    pub bounds: Rect,
    /// The connected pieces of the envelope.
    pub pieces: Vec<Bitboard>,
    /// The lasting cells of the pieces that no reaction is likely to make again.
    pub frame: Bitboard,
}

impl Body {
    /// The body of `drawing`, and its sample signals.
    pub fn of(
        drawing: &Bitboard,
        signals: &Signals,
        runner: &mut Runner,
        progress: &dyn Progress,
    ) -> Result<Option<(Body, Vec<Signal>)>> {
        let Some(area) = drawing.bounds() else { return Ok(None) };
        let ships = signals.ships(drawing, drawing, area);
        let active = signals.active_objects(drawing, drawing, area);
        // An oscillator may have a phase with a signal in it, so the fewest are taken out first.
        let mut choices = vec![Vec::new(), ships.clone()];
        choices.extend(active.iter().take(4).map(|&object| [&ships[..], &[object]].concat()));
        let samples = [ships, active].concat();
        choices.push(samples.clone());
        choices.dedup();
        let whole = choices.iter().map(|samples| (samples, 0));
        let with_ghosts = choices.iter().rev().map(|samples| (samples, MAX_GHOST_LIFE));
        for (samples, wait) in whole.chain(with_ghosts) {
            progress.check(runner.work)?;
            let rest = drawing.difference(&signals.board(samples.iter().copied()));
            let Some(mut phases) = cycle(runner.after(&rest, wait), area, runner) else { continue };
            let turn = wait as usize % phases.len();
            phases.rotate_right(turn);
            if rest.encloses(&phases[0]) {
                return Ok(Self::new(phases, progress)?.map(|body| (body, samples.clone())));
            }
        }
        let body = without_unstable_pieces(drawing, runner, progress)?;
        Ok(Self::new(vec![body], progress)?.map(|body| (body, samples)))
    }

    fn new(phases: Vec<Bitboard>, progress: &dyn Progress) -> Result<Option<Self>> {
        let envelope = phases.iter().fold(Bitboard::default(), |all, phase| all.union(phase));
        let Some(bounds) = envelope.bounds() else { return Ok(None) };
        let stator = phases.iter().fold(envelope.clone(), |all, phase| all.intersection(phase));
        let pieces = clusters(envelope.cells().collect(), 1, progress)?;
        let frame = pieces.iter().filter(|piece| !is_common_debris(piece)).flatten().copied();
        let frame = Bitboard::from_iter(frame).intersection(&stator);
        let pieces = pieces.into_iter().map(Bitboard::from_iter).collect();
        Ok(Some(Self { phases, envelope, bounds, pieces, frame }))
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn at(&self, generation: i64) -> &Bitboard {
        &self.phases[generation.rem_euclid(self.period()) as usize]
    }
}

/// The phases of `start`, if it is a still life or an oscillator that stays near `area`.
fn cycle(start: Bitboard, area: Rect, runner: &mut Runner) -> Option<Vec<Bitboard>> {
    let mut board = start.clone();
    let mut phases = vec![start];
    while phases.len() <= MAX_PERIOD && area.grown(32).encloses(board.bounds()?) {
        runner.step(&mut board);
        if board == phases[0] {
            return Some(phases);
        }
        phases.push(board.clone());
    }
    None
}

/// The stable pieces of `drawing`, if the others are few enough to be samples of an unknown kind.
fn without_unstable_pieces(
    drawing: &Bitboard,
    runner: &mut Runner,
    progress: &dyn Progress,
) -> Result<Bitboard> {
    let next = runner.after(drawing, 1);
    let changes = next.difference(drawing).grown().union(&drawing.difference(&next));
    let pieces =
        clusters(drawing.cells().collect(), 1, progress)?.into_iter().map(Bitboard::from_iter);
    let stable: Vec<Bitboard> = pieces.filter(|piece| piece.common(&changes) == 0).collect();
    let body: Bitboard = stable.iter().flat_map(Bitboard::cells).collect();
    let unstable = drawing.population() - body.population();
    let is_body =
        unstable <= MAX_UNKNOWN_CELLS.min(body.population()) && runner.after(&body, 1) == body;
    Ok(if is_body { body } else { Bitboard::default() })
}

/// Whether `piece` is no more than a block, a boat, a beehive, a loaf, a pond or their like.
fn is_common_debris(piece: &[Cell]) -> bool {
    let neighbours = |cell: &Cell| cell.neighbours().iter().filter(|it| piece.contains(it)).count();
    piece.len() <= 6 || (piece.len() <= 8 && piece.iter().all(|cell| neighbours(cell) == 2))
}
