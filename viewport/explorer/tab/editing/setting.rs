//! Changes of the rule and the board. None loses a state or a cell without asking.

use anyhow::Result;
use coordlife::format::{self, ReadOptions};
use coordlife::{Automaton, Board, Cell, Marks, Pattern, RuleAndBoard};

use super::placing::middle;
use super::{Edited, Lifted, Loss, Outcome};
use crate::explorer::shared::touch::key_or;
use crate::explorer::tab::document::Original;
use crate::text::counted;

/// The state that History and Super leave where a cell has lived. Running makes it again.
const TRAIL: u8 = 2;

/// What a change of the rule or the board starts from.
pub struct Setter {
    pub original: Original,
    /// A new board goes round this cell.
    pub cursor: Cell,
    /// The paste that has just landed. It gets back any states that it had under its own rule.
    pub pasted: Option<Lifted>,
}

impl Setter {
    pub fn set_rule(&self, rule: Automaton) -> Result<Edited> {
        self.take(RuleAndBoard { rule, board: None })
    }

    /// Like `set`, but a board stays if `setting` names none.
    pub fn take(&self, RuleAndBoard { rule, board }: RuleAndBoard) -> Result<Edited> {
        self.set(RuleAndBoard { rule, board: board.or(self.original.pattern().board) }, false)
    }

    /// `text` spells a rule or names a table, and may end with a board.
    pub fn set_named(&self, text: String, reading: &ReadOptions) -> Result<Edited> {
        let (name, board) = text.split_once(':').unzip();
        let found = format::find_rule(name.unwrap_or(&text), reading).and_then(|rule| {
            Ok(RuleAndBoard { rule, board: board.map(|board| board.trim().parse()).transpose()? })
        });
        match found {
            Ok(setting) => self.take(setting),
            Err(error) => Ok(Outcome::NoSuchRule { text, problem: error.to_string() }.into()),
        }
    }

    pub fn set_board(&self, board: Option<Board>) -> Result<Edited> {
        self.set(RuleAndBoard { board, ..self.original.pattern().rule_and_board() }, false)
    }

    pub fn next_marks(&self) -> Result<Edited> {
        let Pattern { rule, board, colony, .. } = self.original.pattern();
        let rule = match rule.marks() {
            None => rule.with_marks(Marks::History)?,
            Some(Marks::History) => rule.with_marks(Marks::Super)?,
            Some(_) => rule.without_marks(),
        };
        let has_only_trail = colony.state_counts().keys().all(|&state| state <= TRAIL);
        self.set(RuleAndBoard { rule, board: *board }, has_only_trail)
    }

    /// Unless the user `is_sure`, it asks before it changes or drops any cell.
    pub fn set(&self, setting: RuleAndBoard, is_sure: bool) -> Result<Edited> {
        let present = self.original.pattern();
        let RuleAndBoard { rule, board } = setting.clone();
        let pasted = self.pasted.clone().filter(|pasted| pasted.piece.rule.as_ref() == Some(&rule));
        let rest = pasted.as_ref().map_or(&present.colony, |pasted| &pasted.rest);
        let (mut pattern, flattened) = converted(present.with_colony(rest.clone()), rule);
        if let Some(mut pasted) = pasted {
            pasted.rest = pattern.colony.clone();
            pattern = pasted.placed(&pattern)?;
        }
        let is_board_new = board != present.board;
        let is_in_place =
            |board: Board| board.area().contains(self.cursor) && fits(&pattern, board);
        let centre =
            board.filter(|&board| is_board_new && !is_in_place(board)).map(|_| self.cursor);
        let centre = centre.unwrap_or_default();
        let (pattern, dropped) = on_board(pattern, board, centre)?;
        let loss = Loss { flattened, dropped };
        if !is_sure && loss != Loss::default() {
            return Ok(Outcome::WouldLose(setting, loss).into());
        }
        let name =
            if pattern.rule == present.rule { "change of topology" } else { "change of rule" };
        Ok(Edited {
            revision: self.original.revised(name, pattern)?,
            outcome: Outcome::Set { flattened, board_centre: is_board_new.then_some(centre) },
        })
    }
}

/// Goes back to the start under the present rule and board, and sets the edits since then aside.
pub fn reset(original: &Original) -> Result<Edited> {
    let present = original.pattern();
    let start = original.state().start().pattern;
    let is_setting_new = start.rule_and_board() != present.rule_and_board();
    let (start, flattened) = converted(start, present.rule.clone());
    let is_off_board = present.board.is_some_and(|board| !fits(&start, board));
    let centre = start.colony.bounds().filter(|_| is_off_board).map(middle).unwrap_or_default();
    let (start, dropped) = on_board(start, present.board, centre)?;
    // The labels have already moved with any board.
    let mut revision = original.reset(Pattern { comments: present.comments.clone(), ..start })?;
    let under = format!(", under {}", present.rule_and_board());
    let mut news = vec![format!("Back at the start{}", if is_setting_new { &under } else { "" })];
    if flattened + dropped > 0 {
        news.push(format!("{} did not fit", counted(flattened + dropped, "cell")));
    }
    news.push(
        revision.notice.take().unwrap_or(key_or("Ctrl+Z undoes it", "Undo takes it back").into()),
    );
    revision.notice = Some(news.join(". "));
    Ok(Edited { revision: Some(revision), outcome: Outcome::Reset })
}

/// `pattern` under `rule`, and the number of cells whose state has changed.
fn converted(pattern: Pattern, rule: Automaton) -> (Pattern, u128) {
    let before = pattern.colony.clone();
    let pattern = pattern.converted(rule);
    let flattened = pattern.colony.toggled(&before).population();
    (pattern, flattened)
}

fn fits(pattern: &Pattern, board: Board) -> bool {
    pattern.colony.bounds().is_none_or(|bounds| board.area().encloses(bounds))
}

/// `pattern` on a board that goes round the cell `centre`, and the number of cells left outside.
/// Every board goes round 0,0, so it is the cells that move.
fn on_board(mut pattern: Pattern, board: Option<Board>, centre: Cell) -> Result<(Pattern, u128)> {
    pattern.board = board;
    let Some(board) = board else { return Ok((pattern, 0)) };
    let kept = pattern.colony.inside(board.area().translated(centre.x, centre.y));
    let dropped = pattern.colony.population() - kept.population();
    pattern.colony = kept.translated(-centre.x, -centre.y)?;
    pattern.shift_anchors(-centre.x, -centre.y);
    Ok((pattern, dropped))
}
