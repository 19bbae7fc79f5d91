//! The hint line under the view: a notice, a prompt, or a suggestion of what to do next.

use coordlife::{Automaton, Rect};

use super::Status;
use crate::explorer::shared::host::is_embedded;
use crate::explorer::shared::jobs::SlowJob;
use crate::explorer::shared::notices::{Notice, Tone};
use crate::explorer::shared::touch::{is_touch, key_or};
use crate::explorer::tab::document::Seek;
use crate::explorer::ui::keyboard::Prefix;
use crate::explorer::ui::keymap::restore_key;
use crate::explorer::ui::{Motion, Parts};
use crate::text::{age, counted, grouped};

/// The most that is shown of a row that is being typed.
const MAX_ROW: usize = 40;

impl Status<'_> {
    pub fn hint(&self) -> Notice {
        if let Some(topic) = self.ui.topic {
            return Notice::new(topic.explanation(self.ui.keyboard.labels), Tone::News);
        }
        match (self.notices.latest(), self.prompt()) {
            (Some(notice), _) if notice.tone == Tone::Problem => notice.clone(),
            (_, Some(prompt)) => Notice::new(prompt, Tone::News),
            (Some(notice), None) => notice.clone(),
            (None, None) if is_touch() => self.touch_suggestion(),
            (None, None) => self.suggestion(),
        }
    }

    /// What is keeping the user waiting, and how far it has come.
    pub(in crate::explorer) fn progress(&self) -> Option<String> {
        let how_to_stop = key_or("  Esc stops", "");
        if let Some(SlowJob { kind, label, seconds, generations }) = self.slow_job {
            let mut text = format!("{label}...");
            if seconds > 0 {
                text += &format!(" {seconds} s");
            }
            if let Some(generations) = generations {
                text += &format!(" ({})", counted(generations, "generation"));
            }
            return Some(text + if kind.can_be_stopped() { how_to_stop } else { "" });
        }
        let Parts { document, host, .. } = self.parts;
        let Motion::GoingTo(Seek { goal, percent, .. }) = Motion::of(document, host.now()) else {
            return None;
        };
        let way = if goal < document.generation() { "back to" } else { "to" };
        Some(format!("Going {way} generation {}... {percent}%{how_to_stop}", grouped(goal)))
    }

    /// The prompt for whatever the explorer is waiting for.
    fn prompt(&self) -> Option<String> {
        let Parts { navigation, editing, .. } = self.parts;
        if let Some(prefix) = &self.ui.keyboard.prefix {
            return Some(sequence_prompt(prefix));
        }
        if let Some(progress) = self.progress() {
            return Some(progress);
        }
        if let Some(sketch) = editing.sketch() {
            let row = sketch.text().rsplit('$').next().unwrap_or_default();
            let row = &row[row.len().saturating_sub(MAX_ROW)..];
            return Some(format!(
                "Type a row: {row}_   O alive, . dead, 3O = OOO; Enter: next row; !: done; Esc cancels"
            ));
        }
        if editing.floating().is_some() {
            return Some(self.paste_prompt());
        }
        let area = editing.selected(navigation.camera()).filter(|_| editing.is_selecting())?;
        let end =
            key_or(format!("{}; Esc cancels", self.ui.keyboard.labels.of('V')), "Done".into());
        Some(format!("Selecting {}: move to the far corner, then {end}", size(area)))
    }

    fn paste_prompt(&self) -> String {
        let Parts { document, navigation, editing, scene, .. } = self.parts;
        // Tab leads out of an explorer that is part of someone's page.
        let snap = if is_embedded() { "\\" } else { "Tab" };
        let (paste, version) = (editing.placement(navigation.camera()), document.state().version());
        if let Some(places) = paste.as_ref().and_then(|paste| paste.snapped_to(version)) {
            let keys = format!("{snap} goes to the next; Enter puts it down; Esc cancels");
            let advice = key_or(&*keys, "Snap goes to the next");
            return format!("Place {}: {}. {advice}", places.position(), places.current().caption);
        }
        if editing.is_held_back(navigation.camera()) {
            let offer = editing.offered().map(|setting| format!("! switches to {setting}; "));
            let keys = offer.unwrap_or_default() + "Enter puts it down without them; Esc cancels";
            let advice = key_or(&*keys, "Place puts it down without them");
            return format!("This rule does not have its states. {advice}");
        }
        let [rotate, reflect] = ['R', 'F'].map(|letter| self.ui.keyboard.labels.of(letter));
        let (mode, forecast) = (editing.paste_mode(), scene.insight().forecast.as_ref());
        let mut keys = format!(
            "Enter or a click puts it down; * mode: {mode}; {rotate} {reflect} _ turn; [ ] step; Esc cancels"
        );
        let way = paste.as_ref().and_then(|paste| scene.insight().way_of(paste));
        let news = match (editing.offered(), way, forecast) {
            (Some(setting), ..) => key_or(
                format!("Press ! to switch to its rule, {setting}. "),
                format!("Its rule is {setting}. "),
            ),
            (None, Some(way), _) => {
                keys = format!(
                    "{snap} snaps it to a stream; Enter puts it down; {rotate} {reflect} _ turn; Esc cancels"
                );
                let fate = forecast.map(|forecast| format!("Here it {}. ", forecast.fate));
                format!("It {way}. {}", key_or(fate, None).unwrap_or_default())
            }
            (None, None, Some(forecast)) => {
                format!("In {} it {}. ", counted(forecast.generations, "generation"), forecast.fate)
            }
            (None, None, None) => String::new(),
        };
        news + &key_or(keys, format!("Tap or drag to move it. Mode: {mode}"))
    }

    /// What the first screen is, for as long as it is on.
    pub(super) fn welcome(&self) -> Option<&'static str> {
        let is_life = self.parts.document.pattern().rule == Automaton::default();
        (self.parts.is_welcome && is_life).then_some(
            "The Game of Life: a cell is born with 3 neighbours, and lives on with 2 or 3.",
        )
    }

    fn suggestion(&self) -> Notice {
        let Parts { document, navigation, editing, host, .. } = self.parts;
        let labels = self.ui.keyboard.labels;
        if let Some(search) = self.parts.finds.filter(|search| search.is_on()) {
            return Notice::new(
                format_args!("{}. F7 shows the finds, and Esc stops", search.progress()),
                Tone::News,
            );
        }
        let text = if let Some(area) = editing.selected(navigation.camera()) {
            format!(
                "Selected {}: Ctrl+C copies, Ctrl+X cuts, Ctrl+F fills, {} rotates, Ctrl+Arrows nudge, F3 finds",
                size(area),
                labels.of('R')
            )
        } else if let Some(date) = document.recovery.offer() {
            let age = age(date, host.date());
            let offer = format!(
                "{} restores unsaved work from {age}. ? shows every key",
                restore_key().spelt(labels)
            );
            return Notice::new(offer, Tone::News);
        } else if let Some(next) = document.state().later_edits().last() {
            format!(
                "Running replays your edit at generation {}. An edit here sets the later ones aside",
                grouped(next)
            )
        } else if let Some(welcome) = self.welcome() {
            let verb = if document.playback.is_running() { "pauses" } else { "runs" };
            format!(
                "{welcome} Arrows pan, {} type cells, Space {verb}, ? helps",
                labels.cell_keys()
            )
        } else if document.playback.is_running() {
            format!(
                "Arrows pan, {} type cells, Space pauses, ? shows every key",
                labels.cell_keys()
            )
        } else {
            format!(
                "Paused. Click or {} to change cells, Space runs, ? shows every key",
                labels.cell_keys()
            )
        };
        Notice::new(text, Tone::Hint)
    }
}

fn sequence_prompt(prefix: &Prefix) -> String {
    let Prefix::AutoPan { step, digits } = prefix else {
        return "Your stamp: S stores the screen, C clears, W writes, R reads; Esc cancels".into();
    };
    let vertical = ["up ", "", "down "][(step.y + 1) as usize];
    let horizontal = ["left ", "", "right "][(step.x + 1) as usize];
    if vertical.is_empty() && horizontal.is_empty() {
        return "Auto-pan: which way? Press one or two arrows; 0 turns it off; Esc cancels".into();
    }
    format!("Auto-pan {vertical}{horizontal}every how many generations? {digits}_  Then Enter")
}

pub(super) fn size(area: Rect) -> String {
    format!("{}x{}", area.width(), area.height())
}
