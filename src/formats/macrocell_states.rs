//! Writes the squares of a macrocell file of many states, whose smallest are `1 nw ne sw se`.

use std::io::Write;

use hashbrown::HashMap;

use crate::model::{Cell, Error, Result};
use crate::store::Colony;
use crate::store::tree::{Forest, ForestFull, Id, LeafCells, Root, StateLeaf};

pub(super) struct StateSquares {
    forest: Forest<StateLeaf>,
    root: Root,
}

/// The numbers of the squares that have been written.
#[derive(Default)]
struct Written {
    count: u32,
    smallest: HashMap<[u8; 4], u32>,
    stored: HashMap<Id, u32>,
}

impl StateSquares {
    /// The squares of `colony`, moved by `offset`.
    pub fn new(colony: &Colony, offset: Cell, limit: usize) -> Result<Self> {
        let mut forest = Forest::default();
        let root = forest
            .build(colony, offset, limit / 2)
            .map_err(|ForestFull| Error::Memory { limit })?;
        Ok(Self { forest, root })
    }

    pub fn write(&self, output: &mut impl Write) -> Result<()> {
        self.write_square(self.root.id, self.root.level, &mut Written::default(), output).map(drop)
    }

    /// Returns the square's number, which is 0 for an empty one.
    fn write_square(
        &self,
        id: Id,
        level: u32,
        written: &mut Written,
        output: &mut impl Write,
    ) -> Result<u32> {
        if id.is_empty() {
            return Ok(0);
        } else if let Some(&number) = written.stored.get(&id) {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        for (i, quarter) in quarters.iter_mut().enumerate() {
            *quarter = if level == StateLeaf::LEVEL {
                let rows = &self.forest.leaf(id).0[i / 2 * 2..];
                written.write_smallest(
                    std::array::from_fn(|j| rows[j / 2][i % 2 * 2 + j % 2]),
                    output,
                )?
            } else {
                self.write_square(self.forest.quarters(id)[i], level - 1, written, output)?
            };
        }
        let number = written.write_line(level, quarters, output)?;
        written.stored.insert(id, number);
        Ok(number)
    }
}

impl Written {
    fn write_smallest(&mut self, states: [u8; 4], output: &mut impl Write) -> Result<u32> {
        if states == [0; 4] {
            return Ok(0);
        } else if let Some(&number) = self.smallest.get(&states) {
            return Ok(number);
        }
        let number = self.write_line(1, states.map(u32::from), output)?;
        self.smallest.insert(states, number);
        Ok(number)
    }

    fn write_line(
        &mut self,
        level: u32,
        [nw, ne, sw, se]: [u32; 4],
        output: &mut impl Write,
    ) -> Result<u32> {
        writeln!(output, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }
}
