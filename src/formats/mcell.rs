//! Mirek's Cellebration files, which are read but not written: RLE on `#L` lines.

use super::builder::PatternBuilder;
use super::lines::{Line, Lines};
use super::rle::Body;
use crate::model::Result;
use crate::model::text::quoted;

pub(super) fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    let mut body = Body::default();
    let mut game = String::from("Life");
    let mut size = String::new();
    let mut last = Line { number: 1, text: String::new() };
    while let Some(line) = lines.next()? {
        let (tag, rest) = line.trimmed().split_once(' ').unwrap_or((line.trimmed(), ""));
        let is_life = game.eq_ignore_ascii_case("Life");
        match tag {
            "#GAME" => rest.trim().clone_into(&mut game),
            "#RULE" | "#L" if !is_life => {
                let rule = if tag == "#RULE" { quoted(rest) } else { "this rule".to_owned() };
                return Err(line.error(format!(
                    "cannot run {rule} of the family {}: coordlife runs two-state rules on a 3×3 neighbourhood",
                    quoted(&game)
                )));
            }
            "#RULE" => builder.rule(rest, &line)?,
            "#BOARD" => size = rest.trim().replace('x', ","),
            "#WRAP" if rest.trim() == "1" => {
                builder.pattern.board = Some(format!("T{size}").parse()?)
            }
            "#D" => builder.comment(rest)?,
            "#L" => body.read(rest, &line, builder)?,
            _ => {}
        }
        last = line;
    }
    body.finish(&last, builder)
}
