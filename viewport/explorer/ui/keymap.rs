//! Every command with its name and its keys. The menus, the help and `docs/keys.md` are made from
//! this one table.

use std::sync::LazyLock;

use coordlife::{Cell, Symmetry, catalogue};

use super::{CELL_KEYS, Chord, Key, Labels, Motion};
use crate::explorer::command::{Clipboard, Command, FilePurpose, Question, Tool};
use crate::explorer::filing::{File, UserPattern};
use crate::explorer::settings::Configure;
use crate::explorer::shared::host::{IN_BROWSER, is_embedded};
use crate::explorer::shared::soups::Soups;
use crate::explorer::tab::document::{Retrace, Time};
use crate::explorer::tab::editing::{Choose, Edit};
use crate::explorer::tab::navigation::{Direction, Look, Reach, Screen};
use crate::explorer::tab::scene::Panel;
use crate::explorer::tab::study::Study;

/// The key that begins the commands for the user's own pattern.
pub const USER_PATTERN_KEY: Chord = Chord::plain(Key::Char('u'));

/// A chord, which may have to follow another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub prefix: Option<Chord>,
    pub chord: Chord,
}

impl From<Chord> for Shortcut {
    fn from(chord: Chord) -> Self {
        Self { prefix: None, chord }
    }
}

impl Shortcut {
    /// What to press on a keyboard with these `labels`. What follows a prefix goes by its label alone.
    pub fn spelt(self, labels: Labels) -> String {
        match self.prefix {
            Some(prefix) => format!("{}, {}", labels.relabel(prefix), self.chord),
            None => labels.relabel(self.chord).to_string(),
        }
    }
}

pub struct Menu {
    pub title: &'static str,
    /// Groups of related items.
    pub groups: Vec<Vec<Item>>,
}

/// One line of the help: a command, or a family of them such as the four arrows.
pub struct Item {
    pub label: String,
    pub bindings: Vec<Binding>,
}

pub struct Binding {
    pub label: String,
    /// The first is the one to show.
    pub shortcuts: Vec<Shortcut>,
    pub command: Command,
}

impl Binding {
    /// What to press for it on a keyboard with these `labels`, if it has a key.
    pub fn shown_keys(&self, labels: Labels) -> String {
        self.shortcuts.first().map(|shortcut| shortcut.spelt(labels)).unwrap_or_default()
    }
}

impl Item {
    /// The same, for all of its commands.
    pub fn shown_keys(&self, labels: Labels) -> String {
        let shortcuts = || self.bindings.iter().filter_map(|binding| binding.shortcuts.first());
        match shortcuts().next() {
            Some(Shortcut { chord, .. }) if matches!(chord.key, Key::Arrow(_)) => {
                chord.modifiers() + "Arrows"
            }
            Some(Shortcut { chord, .. }) if chord.alt && self.bindings.len() > 1 => {
                "Alt+letter".into()
            }
            _ => shortcuts().map(|shortcut| shortcut.spelt(labels)).collect::<Vec<_>>().join(" "),
        }
    }
}

impl Menu {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flatten()
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.items().flat_map(|item| &item.bindings)
    }

    /// The rows of the open menu, each with whether it begins a group. A large family, such as the
    /// four arrows, is only for the keys.
    pub fn rows(&self) -> Vec<(&Binding, bool)> {
        const MAX_FAMILY: usize = 3;
        let mut rows = Vec::new();
        for group in &self.groups {
            let items = group.iter().filter(|item| item.bindings.len() <= MAX_FAMILY);
            let is_first_group = rows.is_empty();
            let bindings = items.flat_map(|item| &item.bindings).enumerate();
            rows.extend(bindings.map(|(place, binding)| (binding, place == 0 && !is_first_group)));
        }
        rows
    }
}

/// Each menu's title, and the letter that opens it with Alt.
const TITLES: [(&str, char); 8] = [
    ("File", 'F'),
    ("Edit", 'E'),
    ("Build", 'B'),
    ("Stamp", 'S'),
    ("Time", 'T'),
    ("View", 'V'),
    ("Find", 'N'),
    ("Help", 'H'),
];

pub static MENUS: LazyLock<Vec<Menu>> = LazyLock::new(|| {
    let contents = [file(), edit(), build(), stamp(), time(), view(), find(), help()];
    let menu = |((title, _), mut groups): (_, Vec<Vec<Item>>)| {
        for group in &mut groups {
            group.retain(|item| is_offered(&item.bindings[0].command));
        }
        groups.retain(|group| !group.is_empty());
        Menu { title, groups }
    };
    TITLES.into_iter().zip(contents).map(menu).collect()
});

fn is_offered(command: &Command) -> bool {
    match command {
        Command::Quit | Command::File(File::Browse { .. }) => !IN_BROWSER,
        Command::Clipboard(Clipboard::CopyLink) => IN_BROWSER,
        Command::Configure(Configure::Save) => !is_embedded(),
        _ => true,
    }
}

/// The commands that a newcomer wants first.
pub fn buttons(motion: Motion) -> [(&'static str, Command); 6] {
    let switch = match motion {
        Motion::Held => "Run",
        Motion::Running => "Hold",
        Motion::GoingTo(_) => "Stop",
    };
    [
        ("Back", Time::Back(1).into()),
        (switch, Time::HoldOrGo.into()),
        ("Step", Time::Step.into()),
        ("Slower", Time::Slower.into()),
        ("Faster", Time::Faster.into()),
        ("Fit", Look::Fit.into()),
    ]
}

/// What Back does after it has been held for so many `repeats`. The stride doubles about once a second.
pub fn rewind(repeats: u32) -> Command {
    const REPEATS_A_DOUBLING: u32 = 25;
    Time::Back(1 << (repeats / REPEATS_A_DOUBLING).min(60)).into()
}

/// The menus in the order of the help, which starts with what a newcomer needs.
pub const HELP_COLUMNS: [&[&str]; 4] =
    [&["View", "Find"], &["Time", "File", "Help"], &["Edit", "Build"], &["Stamp"]];

pub fn menu(title: &str) -> Option<&'static Menu> {
    MENUS.iter().find(|menu| menu.title == title)
}

pub fn command_for(shortcut: Shortcut) -> Option<Command> {
    let mut bindings = MENUS.iter().flat_map(Menu::bindings);
    let found = bindings.find(|binding| binding.shortcuts.contains(&shortcut))?;
    Some(found.command.clone())
}

fn key(key: impl Into<Key>) -> Shortcut {
    Chord::plain(key.into()).into()
}

fn ctrl(key: impl Into<Key>) -> Shortcut {
    Chord { ctrl: true, ..Chord::plain(key.into()) }.into()
}

fn shift(key: impl Into<Key>) -> Shortcut {
    Chord { shift: true, ..Chord::plain(key.into()) }.into()
}

fn ctrl_shift(key: impl Into<Key>) -> Shortcut {
    Chord { ctrl: true, shift: true, ..Chord::plain(key.into()) }.into()
}

fn alt(key: impl Into<Key>) -> Shortcut {
    Chord { alt: true, ..Chord::plain(key.into()) }.into()
}

/// For a key that browsers keep for themselves.
fn or_in_browser(usual: Shortcut, other: Shortcut) -> Shortcut {
    if IN_BROWSER { other } else { usual }
}

pub fn restore_key() -> Shortcut {
    or_in_browser(ctrl('R'), alt('R'))
}

fn after_u(letter: char) -> Shortcut {
    Shortcut { prefix: Some(USER_PATTERN_KEY), ..key(letter) }
}

fn binding(label: &str, shortcuts: &[Shortcut], command: impl Into<Command>) -> Binding {
    Binding { label: label.to_owned(), shortcuts: shortcuts.to_vec(), command: command.into() }
}

fn item(label: &str, shortcuts: &[Shortcut], command: impl Into<Command>) -> Item {
    family(label, vec![binding(label, shortcuts, command)])
}

fn family(label: &str, bindings: Vec<Binding>) -> Item {
    Item { label: label.to_owned(), bindings }
}

fn file() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Open…", &[ctrl('O')], Question::File(FilePurpose::Open)),
            item("Next in the folder", &[key(Key::PageDown)], File::Browse { is_forwards: true }),
            item(
                "Previous in the folder",
                &[key(Key::PageUp)],
                File::Browse { is_forwards: false },
            ),
            item("Save", &[ctrl('S')], File::Save),
            item(
                "Save as…",
                &[or_in_browser(key(Key::Function(12)), ctrl_shift('S'))],
                Question::File(FilePurpose::Save),
            ),
            item("Read the comments…", &[key(Key::Function(2))], Question::Comments),
            item("Name and comments…", &[ctrl('E')], Question::Description),
        ],
        vec![
            item("Copy a link", &[alt('K')], Clipboard::CopyLink),
            item("Export a PNG…", &[], Question::File(FilePurpose::Png)),
            item("Export an animated GIF…", &[], Question::File(FilePurpose::Gif)),
            item("Export the population…", &[], Question::File(FilePurpose::Population)),
        ],
        vec![
            item("Restore unsaved work", &[restore_key()], File::RestoreLatest),
            item("Older unsaved work…", &[], Question::Recovery),
        ],
        vec![
            item("Preferences…", &[key(',')], Question::Preferences),
            item("Save settings", &[], Configure::Save),
        ],
        vec![item("Quit", &[ctrl('Q')], Command::Quit)],
    ]
}

fn edit() -> Vec<Vec<Item>> {
    let places =
        ["top left", "top right", "middle left", "middle right", "bottom left", "bottom right"];
    let toggle = |place: usize| {
        binding(&format!("Toggle {}", places[place]), &[key(CELL_KEYS[place])], Edit::Toggle(place))
    };
    let tools = vec![
        binding("Dragging draws", &[], Tool::Draw),
        binding("Dragging selects", &[], Tool::Select),
        binding("Dragging pans", &[], Tool::Pan),
    ];
    vec![
        vec![
            item("Undo", &[ctrl('Z')], Retrace::Undo),
            item("Redo", &[ctrl('Y'), ctrl_shift('Z')], Retrace::Redo),
        ],
        vec![
            family("Toggle a cell", (0..6).map(toggle).collect()),
            item("Type a picture or RLE", &[key(';')], Choose::Sketch),
            item("Draw the next state", &[key(')')], Choose::NextPen { is_forwards: true }),
            item("Draw the state before", &[key('(')], Choose::NextPen { is_forwards: false }),
            family("Mouse", tools),
        ],
        vec![
            item("Select from here", &[key('V')], Choose::Corner),
            item("Select all", &[ctrl('A')], Choose::All),
            item("Cut", &[ctrl('X')], Edit::Cut),
            item("Copy", &[ctrl('C')], Clipboard::Copy),
            item("Paste", &[ctrl('V')], Clipboard::Fetch),
            item("Put down the paste", &[key(Key::Enter)], Edit::Land(None)),
            item("Cancel, or deselect", &[key(Key::Esc)], Command::Cancel),
        ],
        vec![
            item("Random pattern", &[key('Y')], Edit::Random),
            item("Random fill…", &[ctrl('F')], Question::Fill),
        ],
        vec![
            item("Erase the selection", &[key(Key::Delete)], Edit::Erase),
            item("Clear…", &[or_in_browser(ctrl('N'), alt('C'))], Question::Clear),
            item("Clear at once", &[key('J')], File::Clear),
        ],
    ]
}

/// A command for each arrow.
fn arrows<C: Into<Command>>(
    label: &str,
    shortcut: fn(Key) -> Shortcut,
    command: impl Fn(Direction) -> C,
) -> Item {
    let one = |direction: Direction| {
        let name = format!("{direction:?}").to_lowercase();
        binding(&format!("{label} {name}"), &[shortcut(Key::Arrow(direction))], command(direction))
    };
    family(label, Direction::ALL.map(one).into())
}

fn build() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Rotate", &[key('R')], Edit::Turn(Symmetry::Clockwise)),
            item("Reflect", &[key('F')], Edit::Turn(Symmetry::MirrorX)),
            item("Reflect top to bottom", &[key('_')], Edit::Turn(Symmetry::MirrorY)),
            arrows("Nudge", ctrl, |direction| Edit::Nudge(Cell::from(direction.step()))),
            item("Advance it alone", &[key(']')], Edit::Advance),
            item("Rewind it alone", &[key('[')], Edit::Rewind),
        ],
        vec![
            item("Paste by or, xor, replace", &[key('*')], Choose::PasteMode),
            item("Foresee further", &[key('}')], Choose::Foresight { is_further: true }),
            item("Foresee less far", &[key('{')], Choose::Foresight { is_further: false }),
            item("Take the paste's rule", &[key('!')], Edit::TakePasteRule),
        ],
    ]
}

fn stamp() -> Vec<Vec<Item>> {
    let stamp = |(letter, entry): (char, &'static catalogue::Entry)| {
        item(entry.stamp_name(), &[shift(letter)], Edit::Stamp(entry))
    };
    vec![
        vec![item("Choose a pattern…", &[ctrl('K')], Question::Stamp)],
        catalogue::lettered().map(stamp).collect(),
        vec![
            item("Your pattern", &[shift('U')], Edit::StampUserPattern),
            item("Store yours", &[after_u('S')], Edit::StoreUserPattern),
            item("Clear yours", &[after_u('C')], UserPattern::Clear),
            item("Write yours…", &[after_u('W')], Question::File(FilePurpose::WriteUserPattern)),
            item("Read yours…", &[after_u('R')], Question::File(FilePurpose::ReadUserPattern)),
        ],
    ]
}

fn time() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Run", &[key('G')], Time::Go),
            item("Hold, or run", &[key(' ')], Time::HoldOrGo),
            item("One generation on", &[key('N')], Time::Step),
            item("One back; held, rewind", &[key('B')], Time::Back(1)),
            item("Go to a generation…", &[ctrl('G')], Question::Generation),
            item("Reset to the start", &[key('<')], Time::Reset),
            item("Make this generation 0", &[key('0')], Time::Restart),
        ],
        vec![
            item("Faster", &[key('+'), key('=')], Time::Faster),
            item("Slower", &[key('-')], Time::Slower),
            item("Speed…", &[], Question::Speed),
            item("Size of a step…", &[key('>')], Question::StepSize),
        ],
        vec![
            item("Rule…", &[ctrl('U')], Question::Rule),
            item("History, Super, plain", &[key('%')], Edit::NextMarks),
            item("Topology…", &[or_in_browser(ctrl('T'), alt('P'))], Question::Topology),
        ],
    ]
}

fn view() -> Vec<Vec<Item>> {
    let moves =
        |label, shortcut, reach| arrows(label, shortcut, |direction| Look::Move(direction, reach));
    vec![
        vec![
            moves("Move", key, Reach::Character),
            moves("Move a screen", shift, Reach::Screen),
            moves("Move a cell", alt, Reach::Cell),
            item("Auto-pan", &[key('P')], Command::AutoPan),
        ],
        vec![
            item("Zoom in", &[key('I')], Look::ZoomIn),
            item("Zoom out", &[key('O')], Look::ZoomOut),
            item("Fit the colony", &[key(Key::Home)], Look::Fit),
            item("Keep fitting it", &[key(Key::End)], Look::KeepFitting),
        ],
        vec![
            item("96×48", &[key('L')], Look::Screen(Screen::Nascom)),
            item("384×240", &[key('H')], Look::Screen(Screen::High)),
            item("Fill the window", &[key('K')], Look::Screen(Screen::Fill)),
        ],
        vec![
            item("Overview map", &[key('M')], Panel::Overview),
            item("Population graph", &[key('E')], Panel::Graph),
            item("Graph on a log scale", &[], Command::GraphScale),
            item("Menu bar", &[key(Key::Function(9))], Configure::MenuBar),
        ],
    ]
}

fn find() -> Vec<Vec<Item>> {
    vec![
        vec![
            item("Follow", &[key('T')], Study::Follow),
            item("Next object", &[key(Key::Tab)], Study::NextObject),
            item("Previous object", &[shift(Key::Tab)], Study::PreviousObject),
            item("Where it is changing", &[key('.')], Study::Activity),
        ],
        vec![
            item("Go to a cell…", &[or_in_browser(ctrl('L'), alt('L'))], Question::Cell),
            item("Bookmark this place", &[ctrl('D')], Edit::Bookmark(None)),
            item("Bookmarks…", &[key('\'')], Question::Bookmark),
            item("Back to the last place", &[key(Key::Backspace)], Look::Back),
        ],
        vec![
            item("Identify", &[key('D')], Study::Identify),
            item("Copy its apgcode", &[key('#')], Clipboard::CopyApgcode),
            item("Census", &[key('C')], Study::Census),
        ],
        vec![
            item("Search soups…", &[key(Key::Function(6))], Soups::Search(None)),
            item("Search with a symmetry…", &[], Question::Symmetry),
            item("Stop the search", &[shift(Key::Function(6))], Soups::Stop),
            item("Save the haul…", &[], Question::File(FilePurpose::Haul)),
        ],
        vec![
            item("Find its copies", &[key(Key::Function(3))], Study::Copies),
            item("Replace its copies", &[key(Key::Function(4))], Edit::ReplaceCopies),
        ],
    ]
}

fn help() -> Vec<Vec<Item>> {
    let open = |(menu, (title, letter))| {
        binding(&format!("Open the {title} menu"), &[alt(letter)], Command::Menu(menu))
    };
    vec![vec![
        item(
            "Every key and command…",
            &[key('?'), key(Key::Function(1)), key('/'), key(Key::Function(10))],
            Question::Command,
        ),
        item("Open the menus", &[key(Key::Function(8))], Command::Menu(0)),
        family("Open a menu", TITLES.into_iter().enumerate().map(open).collect()),
        item("About…", &[], Question::About),
    ]]
}
