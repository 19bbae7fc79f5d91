//! The words around the view: the header, the hint line and the window's title.

mod hint;
mod touch_hint;

use coordlife::{Engine, printable};

use super::{Motion, Parts, Topic, Ui};
use crate::explorer::shared::jobs::SlowJob;
use crate::explorer::shared::notices::Notices;
use crate::explorer::tab::document::{DocumentFile, Playback, Unsaved};
use crate::explorer::tab::navigation::View;
use crate::text::{counted, grouped, shortened};

/// The spaces between two items of the header.
pub const GAP: usize = 2;
/// A longer rule is cut to this many characters in the header, and a name to this many in the title.
const MAX_RULE: usize = 32;
const MAX_NAME_LENGTH: usize = 60;
/// The rank of an item that stays, whatever the room.
const ESSENTIAL: u8 = u8::MAX;

/// Such as `gen 12`.
pub struct HeaderItem {
    pub label: &'static str,
    pub value: String,
    pub topic: Topic,
    /// The lowest ranks go first when there is no room.
    rank: u8,
}

impl HeaderItem {
    pub fn width(&self) -> usize {
        self.label.len() + self.value.chars().count()
    }
}

pub struct Status<'a> {
    pub(in crate::explorer) parts: Parts<'a>,
    pub(in crate::explorer) ui: &'a Ui,
    pub(in crate::explorer) notices: &'a Notices,
    pub(in crate::explorer) slow_job: Option<SlowJob>,
}

impl Status<'_> {
    /// The header, cut down to fit in so many `columns` if it can be.
    pub fn header(&self, columns: usize) -> Vec<HeaderItem> {
        fitted(self.items(), columns)
    }

    /// The same for a small screen. It always has the four items that say most.
    #[cfg(target_family = "wasm")]
    pub fn small_header(&self, columns: usize) -> Vec<HeaderItem> {
        let mut items = self.items();
        // A button shows the motion, and a finger leaves no pointer.
        items.retain(|item| !matches!(item.topic, Topic::Motion | Topic::Pointer));
        for item in &mut items {
            match item.topic {
                Topic::Generation | Topic::Population | Topic::Rule | Topic::Speed => {
                    item.rank = ESSENTIAL
                }
                Topic::Cursor => item.rank = 0,
                _ => {}
            }
        }
        tiny_sort::stable::sort_by_key(&mut items, |item| item.rank != ESSENTIAL);
        fitted(items, columns)
    }

    fn items(&self) -> Vec<HeaderItem> {
        let Parts { document, navigation, searching, editing, scene, host, .. } = self.parts;
        let playback = &document.playback;
        let view = navigation.camera().view();
        let (zoom_label, zoom) = zoom(view);
        let rule = shortened(&printable(document.pattern().rule_and_board()), MAX_RULE);
        let item = |rank, topic, label, value| HeaderItem { label, value, topic, rank };
        let mut items = vec![
            item(12, Topic::Cursor, "at ", navigation.camera().cursor().to_string()),
            item(6, Topic::Zoom, zoom_label, zoom),
            item(ESSENTIAL, Topic::Generation, "gen ", grouped(document.generation())),
            item(11, Topic::Population, "pop ", grouped(document.pattern().population())),
            item(5, Topic::Rule, "rule ", rule),
            item(10, Topic::Motion, "", Motion::of(document, host.now()).to_string()),
            item(
                if playback.shortfall().is_some() { 7 } else { 2 },
                Topic::Speed,
                "",
                speed(playback),
            ),
        ];
        // The hashed set is what a newcomer meets, and needs no word.
        if !matches!(playback.engine(), Engine::Auto | Engine::Coords) {
            items.push(item(3, Topic::Engine, "engine ", playback.engine().to_string()));
        }
        if playback.step() > 1 {
            items.push(item(8, Topic::Step, "step ", grouped(playback.step())));
        }
        if let Some(generation) = playback.timing().loop_at {
            items.push(item(8, Topic::Loop, "loop at ", grouped(generation)));
        }
        if let Some(haul) = searching.haul().filter(|_| searching.is_on()) {
            items.push(item(8, Topic::Soups, "soups ", grouped(haul.soups())));
        }
        if let Some(finds) = self.parts.finds.filter(|finds| finds.is_on()) {
            items.push(item(8, Topic::Finder, "finding ", format!("{}%", finds.percent())));
        }
        if let Some(tracking) = navigation.tracking() {
            items.push(item(1, Topic::Tracking, "", tracking.label().into()));
        }
        if let Some(area) = editing.selected(navigation.camera()) {
            let mut value = format!("{}x{} from {}", area.width(), area.height(), area.top_left());
            if let Some(population) = scene.insight().selected {
                value += &format!(", {}", counted(population, "cell"));
            }
            items.push(item(9, Topic::Selection, "selection ", value));
        }
        if let Some(cell) = self.ui.mouse.cell(view) {
            items.push(item(4, Topic::Pointer, "pointer ", cell.to_string()));
        }
        items
    }

    pub fn title(&self) -> String {
        let document = self.parts.document;
        let pattern = document.pattern();
        let mut title = format!(
            "coordlife - gen {}  pop {}  at {}",
            pattern.generation,
            pattern.population(),
            self.parts.navigation.camera().cursor()
        );
        let name = document.file().map_or(pattern.name.clone(), DocumentFile::name);
        let name = printable(name.chars().take(MAX_NAME_LENGTH).collect::<String>());
        if !name.is_empty() {
            title += &format!(" - {name}");
        }
        if document.unsaved() == Unsaved::Edits {
            title += " (unsaved)";
        }
        title
    }
}

fn fitted(mut items: Vec<HeaderItem>, columns: usize) -> Vec<HeaderItem> {
    while items.iter().map(|item| item.width() + GAP).sum::<usize>() > columns + GAP
        && let Some(lowest) = items.iter().map(|item| item.rank).min()
        && lowest != ESSENTIAL
    {
        items.retain(|item| item.rank != lowest);
    }
    items
}

/// The cells in view, or once they are merged the cells to a pixel.
fn zoom(view: View) -> (&'static str, String) {
    match view.scale {
        0 => ("view ", format!("{}x{}", view.columns, view.rows)),
        scale @ ..=13 => ("zoom ", format!("1:{}", 1 << scale)),
        scale => ("zoom ", format!("1:2^{scale}")),
    }
}

/// The speed asked for, after the one reached if that is less.
fn speed(playback: &Playback) -> String {
    let asked = playback.speed();
    let reached = match playback.shortfall() {
        None => return asked.to_string(),
        Some(rate @ ..10.0) => format!("{rate:.1}"),
        Some(rate @ ..1e9) => grouped(rate as u64),
        Some(rate) => format!("{rate:.1e}"),
    };
    format!("{asked}, actual {reached}/s")
}
