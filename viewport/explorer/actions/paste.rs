//! Cells on their way to and from the clipboard.

use anyhow::{Context, Result, ensure};
use coordlife::format::{self, Format};
use coordlife::{Colony, Pattern, Rule};

use super::{Floating, Selection};
use crate::explorer::jobs::{GoOn, Kind};
use crate::explorer::{Effect, Explorer};
use crate::text::counted;

/// More cells than this go to the clipboard as a macrocell, which lists none.
const MOST_COPIED_AS_RLE: u128 = 20_000_000;

impl Explorer {
    pub(super) fn copy(&mut self, cells: &Colony) -> Result<()> {
        let corner = cells.bounds().context("there are no cells to copy")?.top_left();
        let mut pattern = Pattern::from(cells.translated(-corner.x, -corner.y)?);
        pattern.rule = self.timeline.pattern().rule;
        let format =
            if cells.population() > MOST_COPIED_AS_RLE { Format::Macrocell } else { Format::Rle };
        let text = format::to_string(&pattern, format)?;
        // A snippet has no place of its own.
        let snippet = text.strip_prefix("#CXRLE").and_then(|rest| rest.split_once('\n'));
        self.copy_text(snippet.map_or(&text, |(_, rest)| rest));
        self.say(format_args!("Copied {}", counted(cells.population(), "cell")));
        Ok(())
    }

    pub(super) fn copy_text(&mut self, text: &str) {
        self.copied = Some(text.to_owned());
        self.effects.push(Effect::Copy(text.to_owned()));
    }

    pub(in crate::explorer) fn paste(&mut self, text: Option<String>) -> Result<()> {
        let text =
            text.or_else(|| self.copied.clone()).context("there is no text on the clipboard")?;
        let options = self.plain_reading();
        let read = move |_: GoOn| {
            format::named(text.trim(), &options)
                .unwrap_or_else(|| format::read(text.as_bytes(), &options))
        };
        self.jobs.start(Kind::Read, "Pasting", read, |explorer, loaded| {
            let loaded = loaded.context("cannot paste")?;
            ensure!(
                !loaded.pattern.colony.is_empty(),
                "cannot paste: the pattern has no live cells"
            );
            explorer.floating = Some(Floating::new(loaded.pattern.colony));
            explorer.selection = None;
            let (theirs, ours) = (loaded.pattern.rule, explorer.timeline.pattern().rule);
            // Text that names no rule reads as Life, so only another rule is known to be meant.
            ensure!(
                theirs == ours || theirs == Rule::LIFE,
                "the paste is for {theirs}, not {ours}: Ctrl+U changes the rule"
            );
            ensure!(loaded.warnings.is_empty(), "{}", loaded.warnings.join("; "));
            Ok(())
        })
    }

    pub(super) fn land(&mut self) -> Result<()> {
        if let Some(floating) = &self.floating {
            let cells = floating.placed(self.camera.centre())?;
            self.set_colony("paste", self.timeline.colony().union(&cells))?;
            self.floating = None;
        }
        self.selection = self.selected().map(Selection::Made);
        Ok(())
    }
}
