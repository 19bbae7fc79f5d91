//! The words around the view: the header, the hint line and the window's title.

use coordlife::printable;

use super::keyboard::Prefix;
use super::{Parts, Ui};
use crate::explorer::jobs::JobKind;
use crate::explorer::notices::{Notice, Notices, Tone};
use crate::text::{age, grouped};

/// The spaces between two items of the header.
pub const GAP: usize = 2;
/// A longer rule is cut to this many characters in the header, and a name to this many in the title.
const LONGEST_RULE: usize = 32;
const CUT_RULE: usize = 24;
const LONGEST_NAME: usize = 60;
/// A generation that is no further away than this is reached without a word.
const NEAR_GENERATIONS: u64 = 1024;

/// Such as `gen 12`.
pub struct HeaderItem {
    pub label: &'static str,
    pub value: String,
    /// The lowest ranks go first when there is no room.
    rank: u8,
}

impl HeaderItem {
    fn width(&self) -> usize {
        self.label.len() + self.value.chars().count()
    }
}

pub struct Status<'a> {
    pub(in crate::explorer) parts: Parts<'a>,
    pub(in crate::explorer) ui: &'a Ui,
    pub(in crate::explorer) notices: &'a Notices,
    pub(in crate::explorer) slow_job: Option<(JobKind, &'static str)>,
}

impl Status<'_> {
    /// The header, cut down to fit in so many `columns` if it can be.
    pub fn header(&self, columns: usize) -> Vec<HeaderItem> {
        let Parts { document, navigation, .. } = self.parts;
        let playback = &document.playback;
        let zoom = match navigation.camera().zoom() {
            zoom @ ..=0 => format!("{}:1", 1 << -zoom),
            zoom @ ..=13 => format!("1:{}", 1 << zoom),
            zoom => format!("1:2^{zoom}"),
        };
        let mut rule = document.pattern().rule_text();
        if rule.len() > LONGEST_RULE {
            rule.replace_range(CUT_RULE.., "...");
        }
        let item = |rank, label, value| HeaderItem { label, value, rank };
        let mut items = vec![
            item(8, "at ", navigation.camera().cursor().to_string()),
            item(5, "zoom ", zoom),
            item(9, "gen ", grouped(document.generation())),
            item(7, "pop ", grouped(document.colony().population())),
            item(4, "", rule),
            item(3, "", playback.engine().to_string()),
            item(6, "", if playback.is_running() { "running" } else { "held" }.into()),
            item(2, "", playback.speed().to_string()),
        ];
        if let Some(tracking) = navigation.tracking() {
            items.push(item(1, "", tracking.label().into()));
        }
        while items.len() > 1
            && items.iter().map(|item| item.width() + GAP).sum::<usize>() > columns + GAP
        {
            let lowest = items.iter().map(|item| item.rank).min();
            items.retain(|item| Some(item.rank) != lowest);
        }
        items
    }

    pub fn title(&self) -> String {
        let pattern = self.parts.document.pattern();
        let mut title = format!(
            "coordlife - gen {}  pop {}  at {}",
            pattern.generation,
            pattern.colony.population(),
            self.parts.navigation.camera().cursor()
        );
        let name = printable(pattern.name.chars().take(LONGEST_NAME).collect::<String>());
        if !name.is_empty() {
            title += &format!(" - {name}");
        }
        title
    }

    pub fn hint(&self) -> Notice {
        match (self.notices.latest(), self.prompt()) {
            (Some(notice), _) if notice.tone == Tone::Problem => notice.clone(),
            (_, Some(prompt)) => Notice::new(prompt, Tone::News),
            (Some(notice), None) => notice.clone(),
            (None, None) => self.suggestion(),
        }
    }

    /// What it is waiting for.
    fn prompt(&self) -> Option<String> {
        let Parts { document, navigation, editing, .. } = self.parts;
        let labels = self.ui.keyboard.labels;
        if let Some(prefix) = &self.ui.keyboard.prefix {
            return Some(sequence_prompt(prefix));
        }
        if let Some((kind, label)) = self.slow_job {
            return Some(format!(
                "{label}...{}",
                if kind.can_be_stopped() { "  Esc stops" } else { "" }
            ));
        }
        if let Some(goal) = document.playback.destination()
            && goal.abs_diff(document.generation()) > NEAR_GENERATIONS
        {
            return Some(format!("Going to generation {}...  Esc stops", grouped(goal)));
        }
        if editing.floating().is_some() {
            return Some(format!(
                "Move it, {} rotates, {} reflects; Enter or a click puts it down; Esc cancels",
                labels.of('R'),
                labels.of('F')
            ));
        }
        if !editing.is_selecting() {
            return None;
        }
        let area = editing.selected(navigation.camera())?;
        Some(format!(
            "Selecting {}x{}: move to the far corner, then {}; Esc cancels",
            area.width(),
            area.height(),
            labels.of('V')
        ))
    }

    fn suggestion(&self) -> Notice {
        let Parts { document, navigation, editing, host, .. } = self.parts;
        let labels = self.ui.keyboard.labels;
        let text = if let Some(area) = editing.selected(navigation.camera()) {
            format!(
                "Selected {}x{}: Ctrl+C copies, Ctrl+X cuts, Ctrl+F fills, {} rotates",
                area.width(),
                area.height(),
                labels.of('R')
            )
        } else if let Some(date) = document.recovery.offer() {
            let age = age(date, host.date());
            let offer = format!("Ctrl+R restores unsaved work from {age}. ? shows every key");
            return Notice::new(offer, Tone::News);
        } else if document.playback.is_running() {
            format!("Arrows pan, {} type cells, Space holds, ? shows every key", labels.cell_keys())
        } else {
            format!(
                "Held. Click or {} to change cells, Space runs, ? shows every key",
                labels.cell_keys()
            )
        };
        Notice::new(text, Tone::Hint)
    }
}

fn sequence_prompt(prefix: &Prefix) -> String {
    let Prefix::AutoPan { step, digits } = prefix else {
        return "Your pattern: S stores the screen, C clears, W writes, R reads; Esc cancels"
            .into();
    };
    let vertical = ["up ", "", "down "][(step.y + 1) as usize];
    let horizontal = ["left ", "", "right "][(step.x + 1) as usize];
    if vertical.is_empty() && horizontal.is_empty() {
        return "Auto-pan: which way? Press one or two arrows; 0 ends it; Esc cancels".into();
    }
    format!("Auto-pan {vertical}{horizontal}every how many generations? {digits}_  Then Enter")
}
