//! One field of a dialog.

use super::editor::Editor;

pub struct Field {
    pub label: &'static str,
    pub value: Value,
}

pub enum Value {
    Text(Editor),
    Switch(bool),
    Choice { options: Vec<&'static str>, chosen: usize },
}

impl Field {
    pub(super) fn text(&self) -> &str {
        if let Value::Text(editor) = &self.value { editor.text() } else { "" }
    }

    /// The option that is chosen, or 1 for a switch that is on.
    pub(super) fn chosen(&self) -> usize {
        match self.value {
            Value::Text(_) => 0,
            Value::Switch(is_on) => is_on.into(),
            Value::Choice { chosen, .. } => chosen,
        }
    }

    pub(super) fn cycle(&mut self, forwards: bool) {
        match &mut self.value {
            Value::Text(_) => {}
            Value::Switch(is_on) => *is_on = !*is_on,
            Value::Choice { options, chosen } => {
                *chosen = (*chosen + if forwards { 1 } else { options.len() - 1 }) % options.len();
            }
        }
    }
}
