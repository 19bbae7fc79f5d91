//! Everything that the explorer can be asked to do. Most groups of commands are defined beside the
//! part of the explorer that carries them out.

use std::path::PathBuf;
use std::sync::Arc;

use coordlife::RuleAndBoard;
use coordlife::catalogue::Entry;

use super::filing::{File, UserPattern};
use super::finder::Find;
use super::settings::Configure;
use super::shared::jobs::Subject;
use super::shared::soups::Soups;
use super::tab::document::{RecoveryFile, Retrace, Time};
use super::tab::editing::{Choose, Edit, Loss};
use super::tab::navigation::{Look, Spot, Tour};
use super::tab::scene::Panel;
use super::tab::study::Study;
use coordlife::save::Target;

#[derive(Clone, Debug)]
pub enum Command {
    Time(Time),
    Retrace(Retrace),
    Look(Look),
    Study(Study),
    Soups(Soups),
    Find(Find),
    /// Goes to the objects that a census of the subject found.
    Visit(Subject, Tour),
    Choose(Choose),
    Edit(Edit),
    Clipboard(Clipboard),
    File(File),
    Tabs(Tabs),
    UserPattern(UserPattern),
    Configure(Configure),
    /// Shows a panel, or hides it.
    Panel(Panel),
    /// Switches the graph between a linear and a logarithmic scale.
    GraphScale,
    /// A click on a panel, at a spot of its picture.
    Point(Panel, Spot),
    /// Opens one of the menus.
    Menu(usize),
    /// Opens a dialog, whose answer is another command.
    Question(Question),
    Tool(Tool),
    FitSelection,
    /// Takes the state to draw from the cell under the pointer, or else under the cursor.
    PickState,
    FullScreen,
    /// Starts to ask for a direction and a number.
    AutoPan,
    /// Ends the newest thing that is under way.
    Cancel,
    Quit,
}

#[derive(Clone, Debug)]
pub enum Clipboard {
    Copy,
    CopyApgcode,
    CopyLink,
    /// Asks for the clipboard's text, which comes back as input.
    Fetch,
    Paste(Arc<str>),
    /// Floats a pattern of the library, as if it had been pasted.
    Entry(&'static Entry),
    /// Opens the clipboard's patterns in tabs.
    Open,
}

/// A tab's place counts from 0, from the left.
#[derive(Clone, Copy, Debug)]
pub enum Tabs {
    New,
    /// The tab at a place, or else the one in front.
    Close(Option<usize>),
    Show(usize),
    Next {
        is_forwards: bool,
    },
}

/// What only the front end can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Enters or leaves the full screen.
    FullScreen,
    /// A page's worker cannot read the clipboard.
    OpenClipboard,
}

/// What the left button of the mouse does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

/// The dialogs that can be asked for.
#[derive(Clone, Debug)]
pub enum Question {
    About,
    AutoPan,
    Bookmark,
    Catalysts,
    Cell,
    Clear,
    Command,
    /// The comments, to be read.
    Comments,
    /// The name, the author and the comments.
    Description,
    /// Whether to delete unsaved work.
    Delete(RecoveryFile),
    /// How to make a PNG or a GIF.
    Export(Target),
    File(FilePurpose),
    Fill,
    Generation,
    Library,
    /// Whether to take a rule and a board that would harm some cells.
    Loss(RuleAndBoard, Loss),
    Oscillator,
    /// Whether to write over a file, by doing the command.
    Overwrite(PathBuf, Box<Command>),
    /// The same, for the document's own file, which something else has changed.
    OverwriteChanged(PathBuf, Box<Command>),
    /// A picture or RLE, where there are no keys to type it onto the plane.
    Picture,
    Preferences,
    Recovery,
    Rule,
    Spaceship,
    Speed,
    /// Whether to save the start of a run, or its present.
    StartOrPresent(Target),
    StepSize,
    StillLifes,
    /// The symmetry of the soups to search.
    Symmetry,
    Topology,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Save,
    Png,
    Gif,
    Population,
    Haul,
    ReadUserPattern,
    WriteUserPattern,
}

macro_rules! commands_from {
    ($($family:ident),*) => {$(
        impl From<$family> for Command {
            fn from(command: $family) -> Self {
                Self::$family(command)
            }
        }
    )*};
}

commands_from!(
    Time,
    Retrace,
    Look,
    Study,
    Soups,
    Find,
    Choose,
    Edit,
    Clipboard,
    File,
    Tabs,
    UserPattern,
    Configure,
    Panel,
    Question,
    Tool
);
