//! Reads a macrocell file, without listing its cells.

use smallvec::SmallVec;

use super::TABLE_TAG;
use crate::format::build::{PatternBuilder, Placement};
use crate::format::text::{Line, Lines, is_blank};
use crate::model::{Cell, Error, Result};
use crate::store::Colony;
use crate::store::block::Block;
use crate::store::colony::ColonyBuilder;
use crate::store::tree::{Forest, Id, Leaf, LeafCells, Root};
use crate::util::text::quoted;

/// The highest level of a square. Only empty space can lie beyond level 63.
const MAX_LEVEL: u32 = 255;

#[derive(Clone, Copy)]
enum Node {
    /// Levels 1 to 3, in the top-left of a block.
    Block(u64),
    /// Level 4.
    Blocks([u64; 4]),
    Stored(Id),
}

/// Reads the squares of one bit plane.
#[derive(Default)]
struct Reader {
    forest: Forest,
    squares: Vec<(u32, Node)>,
}

pub(crate) fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<()> {
    let mut bit_planes = vec![Reader::default()];
    let mut table = String::new();
    let limit = builder.max_memory;
    let mut first_frame = None;
    while let Some(line) = lines.next()? {
        let text = line.trimmed();
        let value_of =
            |tag| text.strip_prefix(tag).filter(|value: &&str| value.starts_with(is_blank));
        if text.is_empty() || (text.starts_with("[M2]") && bit_planes[0].squares.is_empty()) {
            continue;
        } else if let Some(rule) = value_of("#R") {
            builder.rule(rule, &line)?;
        } else if let Some(generation) = value_of("#G") {
            builder.generation(generation, &line)?;
        } else if let Some(timeline) = value_of("#FRAMES") {
            // The number of frames, the generation of the first, and the step between them.
            builder.generation(timeline.split_whitespace().nth(1).unwrap_or_default(), &line)?;
            builder.warn_of_loss(
                "the file's timeline opens at its first frame, and the others are dropped",
            );
        } else if let Some(frame) = value_of("#FRAME") {
            let number = frame.split_whitespace().nth(1).and_then(|number| number.parse().ok());
            let number = number.filter(|&number| number <= bit_planes[0].squares.len());
            let number = number
                .ok_or_else(|| line.error("expected a frame's number and an earlier square"))?;
            first_frame.get_or_insert((number, builder.pattern.generation));
        } else if let Some(part) = text.strip_prefix(TABLE_TAG) {
            table += part.strip_prefix(' ').unwrap_or(part);
            table.push('\n');
        } else if let Some(note) = text.strip_prefix('#') {
            builder.note(note)?;
        } else if text.starts_with('@') {
            lines.unread(vec![line]);
            break;
        } else {
            read_square(&line, &mut bit_planes, builder)?;
        }
        let memory = |reader: &Reader| reader.forest.memory() + size_of_val(&reader.squares[..]);
        if bit_planes.iter().map(memory).sum::<usize>() + table.len() > limit / 2 {
            return Err(Error::Memory { limit });
        }
    }
    if let Some((root, generation)) = first_frame {
        for reader in &mut bit_planes {
            reader.squares.truncate(root);
        }
        builder.pattern.generation = generation;
    }
    builder.rules.files.add(table)?;
    builder.runs_script = false;
    builder.pattern.colony =
        Colony::from_bit_planes(bit_planes.into_iter().map(Reader::finish).collect::<Result<_>>()?);
    // The tree is one row above the plane, but the labels are not.
    builder.placement = Placement::At(Cell::new(0, 1));
    builder.pattern.shift_anchors(0, -1);
    Ok(())
}

fn read_block(line: &Line) -> Result<u64> {
    let mut bits = 0;
    let mut x = 0;
    let mut y = 0;
    for symbol in line.text.chars().filter(|&symbol| !is_blank(symbol)) {
        match symbol {
            '$' if y < 8 => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                bits |= u64::from(symbol == '*') << (8 * y + x);
                x += 1;
            }
            '$' | '.' | '*' => return Err(line.error("expected at most 8 rows of 8 cells")),
            _ => return Err(line.error(format!("expected ., * or $, found {symbol:?}"))),
        }
    }
    Ok(bits)
}

/// Adds a square to each of `bit_planes`, and adds a bit plane if its states need one.
fn read_square(
    line: &Line,
    bit_planes: &mut Vec<Reader>,
    builder: &mut PatternBuilder,
) -> Result<()> {
    if line.trimmed().starts_with(['.', '*', '$']) {
        let mut bits = read_block(line)?;
        for reader in bit_planes {
            reader.squares.push((3, Node::Block(std::mem::take(&mut bits))));
        }
        return Ok(());
    }
    let (level, mut quarters) = read_branch(line)?;
    if level == 1 {
        for quarter in &mut quarters {
            *quarter = builder.rules.state(*quarter, line)?.into();
            while *quarter >> bit_planes.len() != 0 {
                bit_planes.push(bit_planes[0].emptied());
            }
        }
    }
    for (place, reader) in bit_planes.iter_mut().enumerate() {
        let own = quarters.map(|quarter| if level == 1 { quarter >> place & 1 } else { quarter });
        let square = reader.branch(level, own, line)?;
        reader.squares.push((level, square));
    }
    Ok(())
}

fn read_branch(line: &Line) -> Result<(u32, [u64; 4])> {
    let words = line.trimmed().split_whitespace().take(6);
    let numbers: Option<SmallVec<[u64; 6]>> = words.map(|word| word.parse().ok()).collect();
    let Some(&[level, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(line.error(format!(
            "expected a level and four quarters, found {}",
            quoted(line.trimmed())
        )));
    };
    if !(1..=MAX_LEVEL.into()).contains(&level) {
        return Err(line
            .error(format!("expected a level from 1 to the limit of {MAX_LEVEL}, found {level}")));
    }
    Ok((level as u32, [nw, ne, sw, se]))
}

impl Reader {
    /// A reader with squares of the same levels, all empty.
    fn emptied(&self) -> Self {
        let empty = |&(level, _): &(u32, Node)| match level {
            ..=3 => (level, Node::Block(0)),
            4 => (level, Node::Blocks([0; 4])),
            _ => (level, Node::Stored(Id::EMPTY)),
        };
        Self { forest: Forest::default(), squares: self.squares.iter().map(empty).collect() }
    }

    /// The `quarters` are earlier squares, or at level 1 cells.
    fn branch(&mut self, level: u32, quarters: [u64; 4], line: &Line) -> Result<Node> {
        let mut blocks = [[0; 4]; 4];
        let mut ids = [Id::EMPTY; 4];
        for (i, number) in quarters.into_iter().enumerate().filter(|&(_, number)| number != 0) {
            if level == 1 {
                blocks[i][0] = number;
                continue;
            }
            let earlier =
                usize::try_from(number - 1).ok().and_then(|index| self.squares.get(index));
            match earlier {
                None => {
                    return Err(
                        line.error(format!("expected an earlier square, found number {number}"))
                    );
                }
                Some(&(found, _)) if found != level - 1 => {
                    return Err(line.error(format!(
                        "expected square {number} to have level {}, not {found}",
                        level - 1
                    )));
                }
                Some(&(_, Node::Block(bits))) => blocks[i][0] = bits,
                Some(&(_, Node::Blocks(bits))) => blocks[i] = bits,
                Some(&(_, Node::Stored(id))) => ids[i] = id,
            }
        }
        Ok(match level {
            ..=3 => Node::Block(
                (0..4).map(|i| blocks[i][0] << ((i / 2 * 8 + i % 2) << (level - 1))).sum(),
            ),
            4 => Node::Blocks(blocks.map(|quarter| quarter[0])),
            5 => {
                let mut leaf = Leaf::EMPTY;
                for (i, j) in (0..16).map(|n| (n / 4, n % 4)) {
                    leaf.add_block(i % 2 * 2 + j % 2, i / 2 * 2 + j / 2, blocks[i][j]);
                }
                Node::Stored(self.forest.intern_leaf(&leaf))
            }
            _ => Node::Stored(self.forest.intern_branch(ids)),
        })
    }

    /// The last square, centred on the origin.
    fn finish(mut self) -> Result<Colony> {
        let Some((level, root)) = self.squares.pop() else { return Ok(Colony::default()) };
        drop(self.squares);
        let corner = |level: u32| Cell::new(-(1 << (level - 1)), -(1 << (level - 1)));
        let mut cells = ColonyBuilder::default();
        let mut add =
            |corner: Cell, bits| Block::straddling(corner, bits).for_each(|block| cells.add(block));
        match root {
            Node::Block(bits) => add(corner(level), bits),
            Node::Blocks(blocks) => {
                for i in 0..4 {
                    add(corner(4).offset(i % 2 * 8, i / 2 * 8), blocks[i as usize]);
                }
            }
            Node::Stored(id) if level == Leaf::LEVEL => {
                for block in self.forest.leaf(id).blocks(corner(level)) {
                    add(block.corner, block.bits);
                }
            }
            Node::Stored(id) => {
                let root = self.forest.narrowed(Root { id, level });
                return if root.level > 64 {
                    Err(Error::EdgeOfPlane)
                } else {
                    Ok(Colony::from_root(&self.forest, root))
                };
            }
        }
        Ok(cells.finish())
    }
}
