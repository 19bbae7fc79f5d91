//! Every command with its name and its keys. The menus, the help and `docs/keys.md` are made from
//! this one table.

mod binding;
mod table;

use std::sync::LazyLock;

pub use self::binding::{Binding, Item, Shortcut, USER_PATTERN_KEY};
pub use self::table::restore_key;
use self::table::{Groups, TABLE};
use super::Motion;
use crate::explorer::command::{Command, Question, Tool};
use crate::explorer::filing::File;
use crate::explorer::settings::Configure;
use crate::explorer::shared::host::{IN_BROWSER, is_embedded};
use crate::explorer::tab::document::Time;
use crate::explorer::tab::navigation::Look;

pub struct Menu {
    pub title: &'static str,
    pub groups: Groups,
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

pub static MENUS: LazyLock<[Menu; TABLE.len()]> = LazyLock::new(|| {
    TABLE.map(|(title, _, contents)| {
        let mut groups = contents();
        for group in &mut groups {
            group.retain(|item| is_offered(&item.bindings[0].command));
        }
        groups.retain(|group| !group.is_empty());
        Menu { title, groups }
    })
});

fn is_offered(command: &Command) -> bool {
    match command {
        Command::Quit | Command::File(File::Browse { .. }) => !IN_BROWSER,
        Command::Configure(Configure::Save) => !is_embedded(),
        _ => true,
    }
}

/// The commands that a newcomer wants first.
pub fn buttons(motion: Motion, tool: Tool) -> [(&'static str, Command); 9] {
    [
        ("Library", Question::Library.into()),
        ("Clear", File::Clear.into()),
        if tool == Tool::Draw { ("Pan", Tool::Pan.into()) } else { ("Draw", Tool::Draw.into()) },
        ("Back", Time::Back(1).into()),
        (motion.switch(), Time::HoldOrGo.into()),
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
    [&["Time", "View", "Help"], &["File", "Rule", "Find"], &["Edit", "Build"], &["Stamp"]];

pub fn menu(title: &str) -> Option<&'static Menu> {
    MENUS.iter().find(|menu| menu.title == title)
}

pub fn binding_for(shortcut: Shortcut) -> Option<&'static Binding> {
    MENUS.iter().flat_map(Menu::bindings).find(|binding| binding.shortcuts.contains(&shortcut))
}

pub fn command_for(shortcut: Shortcut) -> Option<Command> {
    binding_for(shortcut).map(|binding| binding.command.clone())
}
