//! Turns each edit into a job, which owns copies of everything that it needs.

use anyhow::{Context, Result, bail};
use coordlife::format::ReadOptions;
use coordlife::{Pattern, Rect};

use super::lifted::Lifted;
use super::piece::{Piece, Rework};
use super::setting::{self, Setter};
use super::{
    Edit, Edited, Editing, Outcome, Solver, Suggestions, clipboard, middle, no_selection,
    operations,
};
use crate::explorer::shared::jobs::{Job, JobKind, Worker};
use crate::explorer::shared::touch::undo;
use crate::explorer::tab::document::{Original, Version};
use crate::explorer::tab::navigation::Camera;

fn job(
    work: impl FnOnce(&Worker) -> Result<Edited> + Send + 'static,
) -> Result<Option<Job<Edited>>> {
    Ok(Some(Job::new(JobKind::Edit, "Editing", work)))
}

impl Editing {
    /// The job for `command`, unless there is nothing to do. `step` is the generations in one step.
    pub fn edit(
        &mut self,
        command: Edit,
        original: Original,
        camera: Camera,
        step: u64,
        reading: ReadOptions,
    ) -> Result<Option<Job<Edited>>> {
        let selection = self.selected(&camera);
        let view = camera.view().area();
        let pen = self.pen(original.pattern());
        let pasted = self.stamp_at(original.version()).cloned();
        let setter = Setter { original: original.clone(), cursor: camera.cursor(), pasted };
        match command {
            Edit::Toggle(place) => {
                let cell =
                    camera.cursor_area().top_left().offset(place as i64 % 2, place as i64 / 2);
                job(move |_| operations::toggle(&original, cell, pen))
            }
            Edit::StartStroke(cell) => {
                self.stroke = None;
                job(move |_| operations::start_stroke(&original, cell, pen))
            }
            Edit::ContinueStroke { from, to } => {
                let Some(state) = self.stroke else { return Ok(None) };
                job(move |_| operations::continue_stroke(&original, from, to, state))
            }
            Edit::Stamp(entry) => {
                job(move |_| operations::stamp(&original, Piece::built_in(entry), camera.centre()))
            }
            Edit::StampUserPattern => {
                let pattern = self.user_pattern()?;
                job(move |_| operations::stamp(&original, Piece::of(pattern), camera.centre()))
            }
            Edit::StoreUserPattern => {
                job(move |_| operations::store(&original, selection.unwrap_or(view)))
            }
            Edit::Land(centre) => {
                if let (Some(centre), Some(floating)) = (centre, &mut self.floating) {
                    floating.move_to(centre, &camera);
                }
                self.select(selection);
                self.solver = None;
                let Some(placement) = self.placement(&camera) else { return Ok(None) };
                let is_sure = self.is_held_back(&camera);
                job(move |_| operations::land(&original, &placement, is_sure))
            }
            Edit::Random => {
                let seed = self.next_seed();
                job(move |_| operations::sprinkle(&original, camera.cursor_area(), seed, pen))
            }
            Edit::Fill { density, symmetry } => {
                let seed = self.next_seed();
                let area = selection.unwrap_or(view);
                job(move |_| operations::fill(&original, area, density, symmetry, seed, pen))
            }
            Edit::Turn(symmetry) => {
                self.rework(Rework::Turn(symmetry), "turn", false, original, &camera)
            }
            Edit::Nudge(by) => self.rework(Rework::Move(by), "nudge", true, original, &camera),
            Edit::Drag { by, is_first } => {
                self.rework(Rework::Move(by), "move", !is_first, original, &camera)
            }
            Edit::Advance => {
                self.rework(Rework::Advance(step), "advance", false, original, &camera)
            }
            Edit::Rewind => self.rework(Rework::Rewind(step), "rewind", false, original, &camera),
            Edit::Snap { is_forwards } => {
                let paste =
                    self.floating.as_ref().map(|paste| paste.placement(&camera, self.paste_mode()));
                let paste = paste.context("paste a reflector, an eater or a conduit first")?;
                job(move |worker| {
                    Ok(Outcome::Snapped(match paste.snapped_to(original.version()) {
                        Some(places) => places.stepped(is_forwards),
                        None => {
                            let known =
                                paste.suggestions.as_ref().and_then(|places| places.part.clone());
                            let near = paste.bounds().map_or(camera.centre(), middle);
                            Suggestions::on_streams(
                                &paste.piece,
                                known,
                                near,
                                &original,
                                worker.progress(),
                            )?
                        }
                    })
                    .into())
                })
            }
            Edit::Solve(goal) => {
                let is_current = |(solver, version): &(Solver, Version)| {
                    solver.is_for(goal, selection) && *version == original.version()
                };
                let earlier = self.solver.clone().filter(is_current);
                job(move |worker| {
                    let mut solver = match earlier {
                        Some((solver, _)) => solver,
                        None => Solver::new(goal, &original, selection)?,
                    };
                    let revision = solver.next(&original, worker.progress())?;
                    Ok(Edited { revision, outcome: Outcome::Solved(solver) })
                })
            }
            Edit::ReplaceCopies => {
                let area = selection.context("select the object to replace first")?;
                let placement = self
                    .placement(&camera)
                    .context("paste the replacement over the selection first")?;
                job(move |worker| {
                    operations::replace_copies(&original, area, &placement, worker.progress())
                })
            }
            Edit::Erase => {
                let area = selection.context(no_selection())?;
                job(move |_| operations::erase(&original, area))
            }
            Edit::EraseOutside => {
                let area = selection.context(no_selection())?;
                job(move |_| operations::erase_outside(&original, area))
            }
            Edit::Invert => {
                let area = selection.context(no_selection())?;
                job(move |_| operations::invert(&original, area, pen))
            }
            Edit::Shrink => {
                let area = selection.context(no_selection())?;
                job(move |_| {
                    let bounds = original.colony().inside(area).bounds();
                    Ok(Outcome::Selected(bounds.context("the selection has no cells")?).into())
                })
            }
            Edit::Cut => {
                let area = selection.context(no_selection())?;
                job(move |_| operations::cut(&original, area))
            }
            Edit::TakePasteRule => {
                let setting =
                    self.offered.clone().context("the last paste did not name a different rule")?;
                job(move |_| setter.take(setting))
            }
            Edit::Rule(rule) => job(move |_| setter.set_rule(rule)),
            Edit::RuleNamed(text) => job(move |_| setter.set_named(text, &reading)),
            Edit::NextMarks => job(move |_| setter.next_marks()),
            Edit::Board(board) => job(move |_| setter.set_board(board)),
            Edit::SetAnyway(setting) => job(move |_| setter.set(setting, true)),
            Edit::Reset => job(move |_| setting::reset(&original)),
            Edit::Describe { name, author, comments } => {
                job(move |_| operations::describe(&original, name, author, comments))
            }
            Edit::Bookmark(cell) => {
                let cell = cell.unwrap_or(camera.cursor());
                job(move |_| operations::toggle_bookmark(&original, cell, camera.zoom()))
            }
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.toolbox.seed = self.toolbox.seed.wrapping_add(1);
        self.toolbox.seed
    }

    /// The cells that have just been stamped or pasted, if nothing has changed since.
    fn stamp_at(&self, now: Version) -> Option<&Lifted> {
        let (lifted, then) = self.lifted.as_ref()?;
        (lifted.is_stamp && *then == now).then_some(lifted)
    }

    /// The paste, or the stamp just made at the cursor, as a pattern of its own with its name.
    pub fn in_hand(&self, original: &Original, camera: &Camera) -> Option<Pattern> {
        let is_at_cursor =
            |lifted: &&Lifted| lifted.frame.intersection(camera.cursor_area()).is_some();
        let stamp = self.stamp_at(original.version()).filter(is_at_cursor);
        let paste = self.floating.as_ref().map(|floating| &*floating.piece);
        let piece = paste.or(stamp.map(|stamp| &stamp.piece))?;
        let name = piece.entry.map(|entry| entry.name().to_owned()).unwrap_or_default();
        Some(Pattern { name, ..piece.alone(original.pattern()) })
    }

    /// Works on the first of these that exists: the paste, the lifted cells, or the selection. If it
    /// `continues`, it is undone together with the last rework of the same `name`.
    fn rework(
        &mut self,
        rework: Rework,
        name: &'static str,
        continues: bool,
        original: Original,
        camera: &Camera,
    ) -> Result<Option<Job<Edited>>> {
        if let Some(floating) = &mut self.floating {
            if let Rework::Move(by) = rework {
                floating.move_by(by);
                return Ok(None);
            }
            let floating = floating.clone();
            return job(move |worker| {
                Ok(Outcome::Floating(floating.reworked(rework, &original, worker.progress())?)
                    .into())
            });
        }
        let view = camera.view().area();
        let selection = self.selected(camera);
        let in_hand = self.lifted.clone().and_then(|(lifted, then)| {
            let age = age_in_hand(&lifted, then, original.version(), selection, view)?;
            Some((lifted, age))
        });
        if in_hand.is_none() && selection.is_none() && !matches!(rework, Rework::Turn(_)) {
            bail!(no_selection());
        }
        job(move |worker| {
            let (pattern, progress) = (original.pattern(), worker.progress());
            let continues = continues && in_hand.is_some();
            let is_kept = in_hand.is_some() || selection.is_some();
            let lifted = match (in_hand, selection) {
                (Some((lifted, 0)), _) => lifted,
                (Some((lifted, age)), _) => lifted.caught_up(age, &original, progress)?,
                (None, Some(area)) => {
                    Lifted::selection(pattern, area, clipboard::reach(pattern, area))
                }
                (None, None) => {
                    let bounds = pattern.colony.inside(view).bounds();
                    Lifted::selection(
                        pattern,
                        bounds.context("nothing is on screen to turn")?,
                        view,
                    )
                }
            };
            let lifted = lifted.reworked(rework, &original, progress)?;
            let revision = original.revised(name, lifted.placed(pattern)?)?;
            // In Golly these keys only change the view, so a newcomer may not expect an edit.
            let warning = || format!("Turned the cells on screen. {} takes it back", undo());
            Ok(Edited {
                revision: revision.map(|revision| revision.continuing(continues)),
                outcome: if is_kept { Outcome::Lifted(lifted) } else { Outcome::News(warning()) },
            })
        })
    }
}

/// If a command given `now` applies to cells that were lifted `then`, the generations between.
///
/// A stamp that was made during a run counts for as long as its place is in view, unless a box marks
/// other cells.
fn age_in_hand(
    lifted: &Lifted,
    then: Version,
    now: Version,
    selection: Option<Rect>,
    view: Rect,
) -> Option<u64> {
    if selection.is_some() || !lifted.is_stamp {
        return (then == now).then_some(0);
    }
    let is_in_hand = then.is_same_run(&now) && lifted.frame.intersection(view).is_some();
    now.generation.checked_sub(then.generation).filter(|_| is_in_hand)
}
