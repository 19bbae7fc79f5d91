//! The words around the view: the header, the hint line and the window's title.

use std::fmt::Display;

use super::Explorer;
use super::actions::Selection;
use super::input::Prefix;
use super::tracking::Tracking;
use crate::text::{age, grouped};
use coordlife::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// What could be done next.
    Hint,
    /// An answer, or a question.
    News,
    Problem,
}

/// One line, which is safe to show anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

impl Notice {
    fn new(text: impl Display, tone: Tone) -> Self {
        Self { text: printable(text), tone }
    }

    pub(super) fn news(text: impl Display) -> Self {
        Self::new(text, Tone::News)
    }

    pub(super) fn problem(error: &anyhow::Error) -> Self {
        Self::new(format_args!("{error:#}"), Tone::Problem)
    }
}

/// One part of the header, such as `gen 12`.
pub struct Reading {
    pub label: &'static str,
    pub value: String,
}

impl Reading {
    fn width(&self) -> usize {
        self.label.len() + self.value.chars().count()
    }
}

/// The spaces between two readings.
pub const GAP: usize = 2;

impl Explorer {
    /// The header, cut down to fit in so many `columns` if it can be.
    pub fn header(&self, columns: usize) -> Vec<Reading> {
        let (pattern, speed) = (self.timeline.pattern(), self.timeline.speed());
        let zoom = match self.camera.zoom() {
            zoom @ ..=0 => format!("{}:1", 1 << -zoom),
            zoom @ ..=13 => format!("1:{}", 1 << zoom),
            zoom => format!("1:2^{zoom}"),
        };
        let rule = match pattern.rule_text() {
            rule if rule.len() > 32 => format!("{}...", &rule[..24]),
            rule => rule,
        };
        let state = if self.timeline.is_running() { "running" } else { "held" };
        // Each has a rank, and the lowest ranks go first when there is no room.
        let mut readings = vec![
            (8, "at ", self.camera.cursor().to_string()),
            (5, "zoom ", zoom),
            (9, "gen ", grouped(pattern.generation)),
            (7, "pop ", grouped(pattern.colony.population())),
            (4, "", rule),
            (3, "", self.timeline.engine().to_string()),
            (6, "", state.to_owned()),
            (2, "", speed.to_string()),
        ];
        readings.extend(
            self.tracking.as_ref().map(|tracking| (1, "", Tracking::label(tracking).into())),
        );
        let mut readings: Vec<_> = readings
            .into_iter()
            .map(|(rank, label, value)| (rank, Reading { label, value }))
            .collect();
        for lowest in 1..9 {
            if readings.iter().map(|(_, reading)| reading.width() + GAP).sum::<usize>()
                > columns + GAP
            {
                readings.retain(|&(rank, _)| rank != lowest);
            }
        }
        readings.into_iter().map(|(_, reading)| reading).collect()
    }

    pub fn title(&self) -> String {
        let pattern = self.timeline.pattern();
        let (generation, population) = (pattern.generation, pattern.colony.population());
        let name = match printable(pattern.name.chars().take(60).collect::<String>()) {
            name if name.is_empty() => name,
            name => format!(" - {name}"),
        };
        format!("coordlife - gen {generation}  pop {population}  at {}{name}", self.camera.cursor())
    }

    pub fn hint(&self) -> Notice {
        let problem = self.notice.clone().filter(|notice| notice.tone == Tone::Problem);
        let notice =
            problem.or_else(|| self.prompt().map(Notice::news)).or_else(|| self.notice.clone());
        notice.unwrap_or_else(|| self.suggestion())
    }

    /// What it is waiting for.
    fn prompt(&self) -> Option<String> {
        let spell = |key| self.keyboard.labels.spell(key);
        let destination = self.timeline.destination();
        Some(match (&self.keyboard.prefix, self.jobs.label()) {
            (Some(Prefix::UserPattern), _) => {
                "Your pattern: S stores the screen, C clears, W writes, R reads; Esc cancels".into()
            }
            (Some(Prefix::AutoPan { step, digits }), _) => {
                let vertical = ["up ", "", "down "][(step.y + 1) as usize];
                let horizontal = ["left ", "", "right "][(step.x + 1) as usize];
                match format!("{vertical}{horizontal}") {
                    way if way.is_empty() => {
                        "Auto-pan: which way? Press one or two arrows; 0 ends it; Esc cancels"
                            .into()
                    }
                    way => {
                        format!("Auto-pan {way}every how many generations? {digits}_  Then Enter")
                    }
                }
            }
            (_, Some(job)) => format!("{job}...  Esc stops"),
            _ if destination
                .is_some_and(|goal| goal.abs_diff(self.timeline.generation()) > 1024) =>
            {
                format!("Going to generation {}...  Esc stops", grouped(destination?))
            }
            _ if self.floating.is_some() => {
                format!(
                    "Move it, {} rotates, {} reflects; Enter or a click puts it down; Esc cancels",
                    spell("R"),
                    spell("F")
                )
            }
            _ if matches!(self.selection, Some(Selection::Growing(_))) => {
                let area = self.selected()?;
                format!(
                    "Selecting {}x{}: move to the far corner, then {}; Esc cancels",
                    area.width(),
                    area.height(),
                    spell("V")
                )
            }
            _ => return None,
        })
    }

    fn suggestion(&self) -> Notice {
        let spell = |keys| self.keyboard.labels.spell(keys);
        let text = match (self.selected(), self.recovery.offer(self.now)) {
            (Some(area), _) => {
                let (width, height) = (area.width(), area.height());
                format!(
                    "Selected {width}x{height}: Ctrl+C copies, Ctrl+X cuts, Ctrl+F fills, {} rotates",
                    spell("R")
                )
            }
            (_, Some(offer)) => {
                return Notice::news(format_args!(
                    "Ctrl+R restores unsaved work from {}. ? shows every key",
                    age(offer.time)
                ));
            }
            _ if self.timeline.is_running() => {
                format!(
                    "Arrows pan, {} type cells, Space holds, ? shows every key",
                    spell("Q W A S Z X")
                )
            }
            _ => format!(
                "Held. Click or {} to change cells, Space runs, ? shows every key",
                spell("Q W A S Z X")
            ),
        };
        Notice::new(text, Tone::Hint)
    }
}
