//! The questions that are asked before something is lost.

use std::path::Path;

use coordlife::{RuleAndBoard, printable};

use super::Dialog;
use super::forms::form;
use crate::explorer::command::Command;
use crate::explorer::filing::File;
use crate::explorer::shared::host::Host;
use crate::explorer::tab::document::RecoveryFile;
use crate::explorer::tab::editing::{Edit, Loss};
use crate::text::{age, counted, shortened};

fn confirmation(
    title: &str,
    text: &str,
    verb: &'static str,
    command: impl Into<Command>,
) -> Dialog {
    let command = command.into();
    Dialog { verb, ..form(title, text, Vec::new(), move |_| Ok(command.clone())) }
}

pub fn clear() -> Dialog {
    confirmation("Clear", "Erase all cells, and go back to generation 0?", "Clear", File::Clear)
}

pub fn loss(setting: RuleAndBoard, Loss { flattened, dropped }: Loss) -> Dialog {
    let mut lines = Vec::new();
    if flattened > 0 {
        let rule = shortened(&printable(&setting.rule), 40);
        lines.push(format!(
            "{rule} does not have the states of {}. A live one would become state 1, and a mark would go.",
            counted(flattened, "cell")
        ));
    }
    if dropped > 0 {
        lines.push(format!("This would erase {} outside the board.", counted(dropped, "cell")));
    }
    let (title, verb) =
        if dropped > 0 { ("Topology", "Erase") } else { ("Lose states?", "Change") };
    confirmation(title, &lines.join("\n"), verb, Edit::SetAnyway(setting))
}

pub fn overwrite(path: &Path, command: Command) -> Dialog {
    confirmation("Replace the file?", &format!("{} exists.", path.display()), "Replace", command)
}

pub fn overwrite_changed(path: &Path, command: Command) -> Dialog {
    let text = format!("{} has changed since it was opened or saved here.", path.display());
    confirmation("Replace the file?", &text, "Replace", command)
}

pub fn delete(file: RecoveryFile, host: &dyn Host) -> Dialog {
    let name = file.name(host.files()).unwrap_or("Untitled".into());
    let text = format!("{name}, from {}, cannot be brought back.", age(file.date, host.date()));
    confirmation("Delete this unsaved work?", &text, "Delete", File::Delete(file))
}
