//! The menus, each as groups of related items.

use coordlife::{Cell, Symmetry, catalogue};

use super::binding::*;
use crate::explorer::command::{Clipboard, Command, FilePurpose, Question, Tabs, Tool};
use crate::explorer::filing::{File, UserPattern};
use crate::explorer::finder::{Find, Request};
use crate::explorer::settings::Configure;
use crate::explorer::shared::host::IN_BROWSER;
use crate::explorer::shared::soups::Soups;
use crate::explorer::tab::document::{Retrace, Time};
use crate::explorer::tab::editing::{Choose, Edit, Goal};
use crate::explorer::tab::navigation::{Direction, Look, Reach, Screen};
use crate::explorer::tab::scene::Panel;
use crate::explorer::tab::study::Study;
use crate::explorer::ui::CELL_KEYS;
use crate::explorer::ui::Key::{self, Function};

pub type Groups = Vec<Vec<Item>>;
type Contents = fn() -> Groups;

/// Each menu's title, the letter that opens it with Alt, and its contents.
pub const TABLE: [(&str, char, Contents); 9] = [
    ("File", 'F', file),
    ("Edit", 'E', edit),
    ("Build", 'B', build),
    ("Stamp", 'S', stamp),
    ("Time", 'T', time),
    ("Rule", 'U', rule),
    ("View", 'V', view),
    ("Find", 'N', find),
    ("Help", 'H', help),
];

pub fn restore_key() -> Shortcut {
    or_in_browser(ctrl('R'), alt('R'))
}

fn file() -> Groups {
    let file = Question::File;
    let next_tab = or_in_browser(ctrl(Key::PageDown), alt(Key::PageDown));
    let previous_tab = or_in_browser(ctrl(Key::PageUp), alt(Key::PageUp));
    vec![
        vec![
            item("New tab", &[or_in_browser(ctrl('N'), alt('A'))], Tabs::New)
                .also("empty blank layer document"),
            item("Open…", &[ctrl('O')], file(FilePurpose::Open)).also("load import"),
            item("Open the clipboard", &[alt('O')], Clipboard::Open).also("paste tab"),
            item("Next in the folder", &[key(Key::PageDown)], File::Browse { is_forwards: true }),
            item(
                "Previous in the folder",
                &[key(Key::PageUp)],
                File::Browse { is_forwards: false },
            ),
        ],
        vec![
            item("Next tab", &[next_tab], Tabs::Next { is_forwards: true }).also("switch layer"),
            item("Previous tab", &[previous_tab], Tabs::Next { is_forwards: false })
                .also("switch layer"),
            item("Close the tab", &[or_in_browser(ctrl('W'), alt('W'))], Tabs::Close(None))
                .also("layer"),
        ],
        vec![
            item("Save", &[ctrl('S')], File::Save).also("write download rle"),
            item(
                "Save as…",
                &[or_in_browser(key(Function(12)), ctrl_shift('S'))],
                file(FilePurpose::Save),
            ),
            item("Read the comments…", &[key(Function(2))], Question::Comments)
                .also("info description"),
            item("Name and comments…", &[ctrl('E')], Question::Description)
                .also("rename author label"),
        ],
        vec![
            item("Copy a link", &[alt('K')], Clipboard::CopyLink).also("share url address"),
            item("Export a PNG…", &[], file(FilePurpose::Png)).also("image picture screenshot"),
            item("Export an animated GIF…", &[], file(FilePurpose::Gif)).also("movie video record"),
            item("Export the population…", &[], file(FilePurpose::Population)).also("csv data"),
        ],
        vec![
            item("Restore unsaved work", &[restore_key()], File::RestoreLatest)
                .also("recover reopen closed tab crash"),
            item("Older unsaved work…", &[], Question::Recovery).also("recover backup"),
        ],
        vec![
            item("Preferences…", &[key(',')], Question::Preferences)
                .also("settings options theme colours colors grid fossils trails age dark light"),
            item("Save settings", &[], Configure::Save),
            item("Quit", &[ctrl('Q')], Command::Quit).also("exit"),
        ],
    ]
}

fn edit() -> Groups {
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
            family("Toggle a cell", (0..6).map(toggle).collect()).also("draw"),
            item("Type a picture or RLE", &[key(';')], Choose::Sketch),
            family("What dragging does", tools).also("mouse tool pencil hand"),
        ],
        vec![
            item("Select from here", &[key('V')], Choose::Corner).also("box rectangle"),
            item("Select all", &[ctrl('A')], Choose::All),
            item("Shrink the selection", &[key('|')], Edit::Shrink).also("trim tighten"),
            item("Cut", &[ctrl('X')], Edit::Cut),
            item("Copy", &[ctrl('C')], Clipboard::Copy),
            item("Paste", &[ctrl('V')], Clipboard::Fetch),
            item("Put down the paste", &[key(Key::Enter)], Edit::Land(None)).also("place drop"),
            item("Cancel, or deselect", &[key(Key::Esc)], Command::Cancel).also("stop abort"),
        ],
        vec![
            item("Random pattern", &[key('Y')], Edit::Random).also("soup"),
            item("Random fill…", &[ctrl('F')], Question::Fill).also("soup randomize randomise"),
            item("Invert the selection", &[key('~')], Edit::Invert).also("negate swap"),
        ],
        vec![
            item("Clear the selection", &[key(Key::Delete)], Edit::Erase)
                .also("erase delete inside"),
            item("Clear outside it", &[shift(Key::Delete)], Edit::EraseOutside)
                .also("erase delete crop selection"),
            item("Clear…", &[alt('C')], Question::Clear).also("new erase delete all wipe"),
            item("Clear at once", &[key('J')], File::Clear).also("new erase delete all wipe"),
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

fn build() -> Groups {
    vec![
        vec![
            item("Rotate", &[key('R')], Edit::Turn(Symmetry::Clockwise)).also("turn"),
            item("Reflect", &[key('F')], Edit::Turn(Symmetry::MirrorX))
                .also("flip mirror horizontal"),
            item("Reflect top to bottom", &[key('_')], Edit::Turn(Symmetry::MirrorY))
                .also("flip mirror vertical"),
            arrows("Nudge", ctrl, |direction| Edit::Nudge(Cell::from(direction.step())))
                .also("shift selection"),
            item("Advance it alone", &[key(']')], Edit::Advance).also("step selection phase"),
            item("Rewind it alone", &[key('[')], Edit::Rewind).also("selection phase"),
        ],
        vec![
            item("Snap it to a stream", &[key('\\')], Edit::Snap { is_forwards: true })
                .also("reflector eater conduit align glider"),
            item("Paste by or, xor, replace", &[key('*')], Choose::PasteMode).also("mode"),
            item("Preview further ahead", &[key('}')], Choose::Foresight { is_further: true })
                .also("forecast"),
            item("Preview less far", &[key('{')], Choose::Foresight { is_further: false })
                .also("forecast"),
        ],
        vec![
            item("Find its copies", &[key(Function(3))], Study::Copies).also("search"),
            item("Replace its copies", &[key(Function(4))], Edit::ReplaceCopies),
        ],
    ]
}

fn stamp() -> Groups {
    let stamp = |(letter, entry): (char, &'static catalogue::Entry)| {
        item(entry.stamp_name(), &[shift(letter)], Edit::Stamp(entry))
    };
    let file = Question::File;
    vec![
        vec![
            item("Library of patterns…", &[ctrl('K')], Question::Library)
                .also("gallery examples lexicon collection browse"),
        ],
        catalogue::lettered().map(stamp).collect(),
        vec![
            item("Your own stamp", &[shift('U')], Edit::StampUserPattern).also("user pattern"),
            item("Make this your stamp", &[after_u('S')], Edit::StoreUserPattern)
                .also("store user pattern"),
            item("Forget your stamp", &[after_u('C')], UserPattern::Clear)
                .also("clear user pattern"),
            item("Save your stamp…", &[after_u('W')], file(FilePurpose::WriteUserPattern))
                .also("write user pattern"),
            item("Load your stamp…", &[after_u('R')], file(FilePurpose::ReadUserPattern))
                .also("read user pattern"),
        ],
    ]
}

fn time() -> Groups {
    vec![
        vec![
            item("Run", &[key('G')], Time::Go).also("play start go"),
            item("Pause, or run", &[key(' ')], Time::HoldOrGo).also("stop hold freeze play"),
            item("Step", &[key('N')], Time::Step).also("next generation forward"),
            item("Step back, or rewind", &[key('B')], Time::Back(1))
                .also("previous generation reverse"),
            item("Go to a generation…", &[ctrl('G')], Question::Generation).also("jump skip"),
            item("Reset to the start", &[key('<')], Time::Reset).also("restart beginning"),
            item("Make this generation 0", &[key('0')], Time::Restart),
        ],
        vec![
            item("Faster", &[key('+'), key('=')], Time::Faster).also("speed"),
            item("Slower", &[key('-')], Time::Slower).also("speed"),
            item("Speed…", &[], Question::Speed).also("rate delay hyperspeed"),
            item("Size of a step…", &[key('>')], Question::StepSize),
        ],
    ]
}

fn rule() -> Groups {
    vec![
        vec![
            item("Rule…", &[ctrl('U')], Question::Rule)
                .also("automaton highlife generations table"),
            item("Topology…", &[or_in_browser(ctrl('T'), alt('P'))], Question::Topology)
                .also("board torus toroid wrap edges bounded grid klein sphere"),
            item("History, Super, plain", &[key('%')], Edit::NextMarks).also("lifehistory marks"),
            item("Take the paste's rule", &[key('!')], Edit::TakePasteRule),
        ],
        vec![
            item("Draw the next state", &[key(')')], Choose::NextPen { is_forwards: true }),
            item("Draw the state before", &[key('(')], Choose::NextPen { is_forwards: false }),
            item("Pick a state from a cell", &[key('@')], Command::PickState)
                .also("eyedropper pipette colour color"),
        ],
    ]
}

fn view() -> Groups {
    let moves = |label, shortcut, reach| {
        arrows(label, shortcut, |direction| Look::Move(direction, reach)).also("pan scroll")
    };
    // A browser obeys F11 by itself.
    let full_screen: &[_] = if IN_BROWSER { &[] } else { &[key(Function(11))] };
    vec![
        vec![
            moves("Move", key, Reach::Character),
            moves("Move a screen", shift, Reach::Screen),
            moves("Move a cell", alt, Reach::Cell),
            item("Auto-pan", &[key('P')], Command::AutoPan).also("scroll"),
            item("Follow", &[key('T')], Study::Follow).also("track"),
        ],
        vec![
            item("Zoom in", &[key('I')], Look::ZoomIn).also("magnify scale"),
            item("Zoom out", &[key('O')], Look::ZoomOut).also("scale"),
            item("Fit the colony", &[key(Key::Home)], Look::Fit).also("zoom pattern centre center"),
            item("Fit the selection", &[shift(Key::Home)], Command::FitSelection).also("zoom"),
            item("Keep fitting", &[key(Key::End)], Look::KeepFitting).also("autofit"),
        ],
        vec![
            item("Go to a cell…", &[or_in_browser(ctrl('L'), alt('L'))], Question::Cell)
                .also("jump coordinates origin"),
            item("Bookmark this place", &[ctrl('D')], Edit::Bookmark(None)),
            item("Bookmarks…", &[key('\'')], Question::Bookmark),
            item("Back to the last place", &[key(Key::Backspace)], Look::Back),
        ],
        vec![
            item("96×48", &[key('L')], Look::Screen(Screen::Nascom)).also("96x48 frame nascom"),
            item("384×240", &[key('H')], Look::Screen(Screen::High)).also("384x240 frame"),
            item("Fill the window", &[key('K')], Look::Screen(Screen::Fill)),
            item("Full screen", full_screen, Command::FullScreen)
                .also("fullscreen maximise maximize"),
        ],
        vec![
            item("Overview map", &[key('M')], Panel::Overview).also("minimap"),
            item("Population graph", &[key('E')], Panel::Graph).also("plot chart"),
            item("Graph on a log scale", &[], Command::GraphScale),
            item("Menu bar", &[key(Function(9))], Configure::MenuBar).also("toolbar hide"),
        ],
    ]
}

fn find() -> Groups {
    vec![
        vec![
            item("Next object", &[key(Key::Tab)], Study::NextObject),
            item("Previous object", &[shift(Key::Tab)], Study::PreviousObject),
            item("Where it is changing", &[key('.')], Study::Activity).also("activity"),
        ],
        vec![
            item("Identify", &[key('D')], Study::Identify).also("what name period oscar"),
            item("Copy its apgcode", &[key('#')], Clipboard::CopyApgcode).also("catagolue"),
            item("Census", &[key('C')], Study::Census).also("count objects ash"),
        ],
        vec![
            item("Complete a still life", &[key(Function(5))], Edit::Solve(Goal::StillLife))
                .also("stabilise stabilize finder"),
            item("Go back to a parent", &[ctrl('B')], Edit::Solve(Goal::Parent))
                .also("predecessor reverse garden eden finder"),
            item("Find an oscillator…", &[], Question::Oscillator).also("search lifesrc finder"),
            item("Find a spaceship…", &[], Question::Spaceship).also("search gfind finder"),
            item("Find still lifes…", &[], Question::StillLifes).also("search enumerate finder"),
            item("Find catalysts…", &[], Question::Catalysts)
                .also("search eater block reaction finder"),
            item("Make it from gliders", &[], Find::Start(Request::Synthesis))
                .also("synthesis collision search finder"),
            item("Show the finds…", &[key(Function(7))], Find::Show).also("results finder"),
            item("Stop finding", &[shift(Function(7))], Find::Stop).also("finder"),
        ],
        vec![
            item("Search soups…", &[key(Function(6))], Soups::Search(None)).also("apgsearch"),
            item("Search with a symmetry…", &[], Question::Symmetry).also("soups"),
            item("Stop searching soups", &[shift(Function(6))], Soups::Stop),
            item("Save the haul…", &[], Question::File(FilePurpose::Haul)),
        ],
    ]
}

fn help() -> Groups {
    let open = |(menu, (title, letter, _))| {
        binding(&format!("Open the {title} menu"), &[alt(letter)], Command::Menu(menu))
    };
    let keys = [key('?'), key(Function(1)), key('/'), key(Function(10))];
    vec![vec![
        item("Every key and command…", &keys, Question::Command).also("help shortcuts"),
        item("Open the menus", &[key(Function(8))], Command::Menu(0)),
        family("Open a menu", TABLE.into_iter().enumerate().map(open).collect()),
        item("About the Game of Life…", &[], Question::About).also("version what rules"),
    ]]
}
