//! Every command with its name and its keys. The menus, the help and `docs/keys.md` are made from
//! this one table.

use std::sync::LazyLock;

use coordlife::{Symmetry, catalogue};

use super::{CELL_KEYS, Direction, Labels, Tool};
use crate::explorer::Command;
use crate::explorer::actions::{Edit, File, Find, Look, Reach, Study, Time, UserPattern};
use crate::explorer::camera::Screen;
use crate::explorer::dialog::{Errand, Question};

pub struct Menu {
    pub title: &'static str,
    /// Groups of related items.
    pub groups: Vec<Vec<Item>>,
}

/// One line of the help: a command, or a family of them such as the four arrows.
pub struct Item {
    pub label: String,
    pub keys: String,
    pub bindings: Vec<Binding>,
}

pub struct Binding {
    pub label: String,
    /// The first is the one to show. A comma parts the keys of a sequence.
    pub keys: Vec<String>,
    pub command: Command,
}

impl Binding {
    /// What to press for it on a keyboard with these `labels`, if it has a key.
    pub fn shown_keys(&self, labels: Labels) -> String {
        self.keys.first().map(|keys| labels.spell(keys)).unwrap_or_default()
    }
}

impl Menu {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flatten()
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.items().flat_map(|item| &item.bindings)
    }
}

pub static MENUS: LazyLock<[Menu; 7]> = LazyLock::new(|| {
    let menu = |title, groups| Menu { title, groups };
    [
        menu("File", file()),
        menu("Edit", edit()),
        menu("Stamp", stamp()),
        menu("Time", time()),
        menu("View", view()),
        menu("Find", find()),
        menu("Help", help()),
    ]
});

/// The menus in the order of the help, which starts with what a newcomer needs.
pub const HELP_COLUMNS: [&[&str]; 4] =
    [&["View", "Find"], &["Time", "File", "Help"], &["Edit"], &["Stamp"]];

pub fn menu(title: &str) -> Option<&'static Menu> {
    MENUS.iter().find(|menu| menu.title == title)
}

/// The command of a key, or of a sequence such as `U, S`.
pub fn command_for(keys: &str) -> Option<Command> {
    let mut bindings = MENUS.iter().flat_map(Menu::bindings);
    bindings
        .find(|binding| binding.keys.iter().any(|key| key == keys))
        .map(|found| found.command.clone())
}

fn binding(label: &str, keys: &[&str], command: impl Into<Command>) -> Binding {
    let keys = keys.iter().map(|&key| key.to_owned()).collect();
    Binding { label: label.to_owned(), keys, command: command.into() }
}

fn item(label: &str, keys: &[&str], command: impl Into<Command>) -> Item {
    family(label, keys.first().unwrap_or(&""), vec![binding(label, keys, command)])
}

fn family(label: &str, keys: &str, bindings: Vec<Binding>) -> Item {
    Item { label: label.to_owned(), keys: keys.to_owned(), bindings }
}

fn file() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Open…", &["Ctrl+O"], Question::File(Errand::Open)),
            item("Save", &["Ctrl+S"], File::Save),
            item("Save as…", &["F12"], Question::File(Errand::Save)),
            item("Name and comments…", &["Ctrl+E"], Question::Words),
        ],
        vec![
            item("Export a PNG…", &[], Question::File(Errand::Png)),
            item("Export an animated GIF…", &[], Question::File(Errand::Gif)),
            item("Export the population…", &[], Question::File(Errand::Population)),
        ],
        vec![
            item("Restore unsaved work", &["Ctrl+R"], File::RestoreLatest),
            item("Older unsaved work…", &[], Question::Recovery),
        ],
        vec![
            item("Preferences…", &[","], Question::Preferences),
            item("Save settings", &[], File::SaveSettings),
        ],
        vec![item("Quit", &["Ctrl+Q"], Command::Quit)],
    ]
}

fn edit() -> Vec<Vec<Item>> {
    let places =
        ["top left", "top right", "middle left", "middle right", "bottom left", "bottom right"];
    let toggle = |place: usize| {
        let key = CELL_KEYS[place].to_uppercase().to_string();
        binding(&format!("Toggle {}", places[place]), &[&key], Edit::Toggle(place))
    };
    let tools = vec![
        binding("Dragging draws", &[], Tool::Draw),
        binding("Dragging selects", &[], Tool::Select),
        binding("Dragging pans", &[], Tool::Pan),
    ];
    vec![
        vec![
            item("Undo", &["Ctrl+Z"], Time::Undo),
            item("Redo", &["Ctrl+Y", "Ctrl+Shift+Z"], Time::Redo),
        ],
        vec![
            family("Toggle a cell", "Q W A S Z X", (0..6).map(toggle).collect()),
            family("Mouse", "", tools),
        ],
        vec![
            item("Select from here", &["V"], Edit::Select),
            item("Select all", &["Ctrl+A"], Edit::SelectAll),
            item("Cut", &["Ctrl+X"], Edit::Cut),
            item("Copy", &["Ctrl+C"], Edit::Copy),
            item("Paste", &["Ctrl+V"], Edit::Paste),
            item("Put down the paste", &["Enter"], Edit::Land),
            item("Cancel, or deselect", &["Esc"], Command::Cancel),
        ],
        vec![
            item("Rotate", &["R"], Edit::Turn(Symmetry::Clockwise)),
            item("Reflect", &["F"], Edit::Turn(Symmetry::MirrorX)),
            item("Random pattern", &["Y"], Edit::Random),
            item("Random fill…", &["Ctrl+F"], Question::Fill),
        ],
        vec![
            item("Erase the selection", &["Delete"], Edit::Erase),
            item("Clear…", &["Ctrl+N"], Question::Clear),
            item("Clear at once", &["J"], Edit::Clear),
        ],
    ]
}

fn stamp() -> Vec<Vec<Item>> {
    let stamp = |entry: &'static catalogue::Entry| {
        item(entry.name(), &[&format!("Shift+{}", entry.letter())], Edit::Stamp(entry))
    };
    vec![
        vec![item("Choose a pattern…", &["Ctrl+K"], Question::Stamp)],
        catalogue::ENTRIES.iter().map(stamp).collect(),
        vec![
            item("Your pattern", &["Shift+U"], UserPattern::Stamp),
            item("Store yours", &["U, S"], UserPattern::Store),
            item("Clear yours", &["U, C"], UserPattern::Clear),
            item("Write yours…", &["U, W"], Question::File(Errand::WriteUserPattern)),
            item("Read yours…", &["U, R"], Question::File(Errand::ReadUserPattern)),
        ],
    ]
}

fn time() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Run", &["G"], Time::Go),
            item("Hold, or run", &["Space"], Time::HoldOrGo),
            item("One generation on", &["N"], Time::Step),
            item("One back; held, rewind", &["B"], Time::Back(1)),
            item("Go to a generation…", &["Ctrl+G"], Question::Generation),
            item("Reset to the start", &["<"], Time::Reset),
        ],
        vec![
            item("Faster", &["+", "="], Time::Faster),
            item("Slower", &["-"], Time::Slower),
            item("Speed…", &[], Question::Speed),
        ],
        vec![
            item("Rule…", &["Ctrl+U"], Question::Rule),
            item("Topology…", &["Ctrl+T"], Question::Topology),
        ],
    ]
}

fn view() -> Vec<Vec<Item>> {
    let moves = |label: &str, modifier: &str, reach| {
        let one = |direction: Direction| {
            let name = format!("{direction:?}");
            let label = format!("{label} {}", name.to_lowercase());
            binding(&label, &[&format!("{modifier}{name}")], Look::Move(direction, reach))
        };
        family(label, &format!("{modifier}Arrows"), Direction::ALL.map(one).into())
    };
    vec![
        vec![
            moves("Move", "", Reach::Character),
            moves("Move a screen", "Shift+", Reach::Screen),
            moves("Move a cell", "Alt+", Reach::Cell),
            item("Auto-pan", &["P"], Command::AutoPan),
        ],
        vec![
            item("Zoom in", &["I"], Look::ZoomIn),
            item("Zoom out", &["O"], Look::ZoomOut),
            item("Fit the colony", &["Home"], Look::Fit),
            item("Keep fitting it", &["End"], Look::KeepFitting),
        ],
        vec![
            item("96×48", &["L"], Look::Screen(Screen::Nascom)),
            item("384×240", &["H"], Look::Screen(Screen::High)),
            item("Fill the window", &["K"], Look::Screen(Screen::Fill)),
        ],
        vec![
            item("Overview map", &["M"], Look::Overview),
            item("Population graph", &["E"], Look::Graph),
            item("Menu bar", &["F9"], Look::MenuBar),
        ],
    ]
}

fn find() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Follow", &["T"], Study::Follow),
            item("Next object", &["Tab"], Find::NextObject),
            item("Previous object", &["Shift+Tab"], Find::PreviousObject),
            item("Where it is changing", &["."], Find::Activity),
        ],
        vec![
            item("Go to a cell…", &["Ctrl+L"], Question::Cell),
            item("Bookmark this place", &["Ctrl+D"], Find::Bookmark),
            item("Bookmarks…", &["'"], Question::Bookmark),
            item("Back to the last place", &["Backspace"], Find::Back),
        ],
        vec![
            item("Identify", &["D"], Study::Identify),
            item("Copy its apgcode", &["#"], Study::CopyApgcode),
            item("Census", &["C"], Study::Census),
        ],
    ]
}

fn help() -> Vec<Vec<Item>> {
    vec![vec![
        item("Every key and command…", &["?", "F1", "/", "F10"], Question::Command),
        item("About…", &[], Question::About),
    ]]
}
