//! Opens a pattern as its script asks.

use super::Explorer;

impl Explorer {
    /// Sets the view, starts the run, and says what the user could not otherwise know.
    pub(super) fn start_script(&mut self) {
        self.show_as_scripted();
        let script = self.document.script().clone();
        if script.autostart {
            self.document.demonstrate();
        }
        if let Some(problem) = script.problems.first() {
            self.notices.say(problem);
        } else if !script.points.is_empty() {
            self.notices.say("This pattern has points of interest. The ' key lists them");
        } else if script.loop_after.is_some() {
            self.notices.say("This pattern's script runs it in a loop. Esc lets it run on");
        } else if !script.view.text.is_empty() {
            self.notices.say(&script.view.text);
        }
    }

    pub(super) fn show_as_scripted(&mut self) {
        let Self { document, navigation, notices, .. } = self;
        if !document.script().autostart {
            return navigation.show_scripted(document.pattern(), document.script());
        }
        // The run may have begun, and the script's view is of the start.
        navigation.show_scripted(&document.state().start().pattern, document.script());
        navigation.track(document.pattern(), document.beginning(), notices);
    }
}
