//! What a document's script asks of its runs. It holds for that document alone.

use std::sync::Arc;

use coordlife::Script;

use super::Document;
use super::speed::Speed;
use super::timing::Timing;
use crate::explorer::shared::notices::Notices;
use crate::explorer::shared::touch::key_or;
use crate::text::grouped;

impl Document {
    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    /// For the user's own choices to take the place of the script's.
    pub fn script_mut(&mut self) -> &mut Script {
        Arc::make_mut(&mut self.script)
    }

    /// Reads the script again if the comments have changed.
    pub(super) fn read_script(&mut self) {
        let source = (self.present.document, self.present.described);
        let before = self.script_source.replace(source);
        if before == Some(source) {
            return;
        }
        let script = self.present.start().pattern.script();
        let pace = |it: &Script| (it.steps_a_second, it.step, it.stop_after, it.loop_after);
        // A new bookmark must not undo the user's own change of speed.
        if before.is_none_or(|(old, _)| old != source.0) || pace(&script) != pace(self.script()) {
            let generation = |age: Option<u64>| self.present.beginning().checked_add(age?);
            self.playback.timing = Timing {
                speed: script.steps_a_second.map(Speed::Rate),
                stop_at: generation(script.stop_after),
                loop_at: generation(script.loop_after),
            };
            self.playback.step = script.step.unwrap_or(1);
        }
        self.script = Arc::new(script);
    }

    /// Obeys `STOP` and `LOOP`, when a run has reached a generation.
    pub(super) fn stop_or_loop(&mut self, notices: &mut Notices) {
        let Timing { stop_at, loop_at, .. } = self.playback.timing;
        if stop_at == Some(self.generation()) {
            self.playback.hold();
            notices.say(format_args!(
                "The pattern's script stops at generation {}. {} goes on",
                grouped(self.generation()),
                key_or("Space", "Run")
            ));
        } else if loop_at == Some(self.generation()) {
            self.playback.start_again(&self.present);
        }
    }

    /// Lets runs go on past the script's `STOP` and `LOOP`. Says whether there was either.
    pub fn run_freely(&mut self) -> bool {
        let Timing { stop_at, loop_at, .. } = &mut self.playback.timing;
        stop_at.take().or(loop_at.take()).is_some()
    }
}
