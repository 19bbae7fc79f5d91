//! A rule as a tree of decisions, one for each input, in which equal branches are shared.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::sections::{Section, leading_number};
use crate::model::rule::states::parse_states;
use crate::model::rule::symmetry::GridSymmetry;
use crate::model::{Cell, Symmetry};
use crate::util::text::quoted;

/// The order of a `@TREE`'s inputs, as places in the 3×3 square.
const FOUR_NEIGHBOURS: &[usize] = &[1, 3, 5, 7, 4];
const EIGHT_NEIGHBOURS: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

/// The modulus of a tree's fingerprint.
const PRIME: u128 = (1 << 61) - 1;

pub(crate) struct DecisionTree {
    /// The places in the 3×3 square, in reading order, that are asked about in turn.
    inputs: &'static [usize],
    states: usize,
    /// A node is an entry for each state: where the next node begins, or at the last input a state.
    nodes: Vec<u32>,
    root: u32,
}

/// The nodes of a tree that is being built.
#[derive(Default)]
pub(super) struct Nodes {
    entries: Vec<u32>,
    /// Where the node with each list of children begins.
    known: HashMap<Vec<u32>, u32>,
}

impl Nodes {
    /// The node with these `children`, which is added if it is new.
    pub fn intern(&mut self, children: Vec<u32>) -> u32 {
        *self.known.entry(children).or_insert_with_key(|children| {
            self.entries.extend(children);
            (self.entries.len() - children.len()) as u32
        })
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.entries[..])
    }
}

impl DecisionTree {
    pub(super) fn new(inputs: &'static [usize], states: usize, nodes: Nodes, root: u32) -> Self {
        Self { inputs, states, nodes: nodes.entries, root }
    }

    pub fn states(&self) -> usize {
        self.states
    }

    pub fn inputs(&self) -> &'static [usize] {
        self.inputs
    }

    /// The next state of the middle one of nine `cells`.
    #[inline]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let step =
            |node: u32, &place: &usize| self.nodes[node as usize + usize::from(cells[place])];
        self.inputs.iter().fold(self.root, step) as u8
    }

    /// See [`Transition::next_of_many`](crate::model::rule::Transition::next_of_many). Four cells
    /// take each decision together, so that none waits for its own last look-up.
    #[inline]
    pub fn next_of_many(
        &self,
        grid: &[u8],
        stride: usize,
        corners: &[[u16; 4]],
        states: &mut [[u8; 4]],
    ) {
        let offsets: SmallVec<[usize; 9]> =
            self.inputs.iter().map(|place| place / 3 * stride + place % 3).collect();
        for (states, corners) in states.iter_mut().zip(corners) {
            let mut nodes = [self.root; 4];
            for offset in &offsets {
                for (node, &corner) in nodes.iter_mut().zip(corners) {
                    *node = self.nodes
                        [*node as usize + usize::from(grid[usize::from(corner) + offset])];
                }
            }
            *states = nodes.map(|state| state as u8);
        }
    }

    /// Whether every neighbourhood has the same result as its image under `symmetry`.
    ///
    /// There are too many neighbourhoods to try, so this compares fingerprints, as Blum, Chandra and
    /// Wegman did. Two different rules have the same fingerprint with a chance below 2^-57.
    pub(in crate::model::rule) fn has_symmetry(&self, symmetry: GridSymmetry) -> bool {
        self.fingerprint(symmetry) == self.fingerprint(Symmetry::Identity.into())
    }

    /// The mean result of the turned rule, if each cell takes each state with an arbitrary chance.
    /// The chances are numbers modulo a prime, so nothing is rounded.
    fn fingerprint(&self, symmetry: GridSymmetry) -> u128 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        // The chance of reaching each node, and after the last input the chance of each result.
        let mut reached: HashMap<u32, u128> = HashMap::from_iter([(self.root, 1)]);
        for &place in self.inputs {
            let cell = symmetry.apply(Cell::new(place as i64 % 3 - 1, place as i64 / 3 - 1));
            let mut chances = Vec::from_iter(
                (0..self.states).map(|state| u128::from(hasher.hash_one((cell, state))) % PRIME),
            );
            // They add up to 1, so a cell that the tree never looks at makes no difference.
            chances[0] = (1 + PRIME - chances[1..].iter().sum::<u128>() % PRIME) % PRIME;
            for (node, so_far) in std::mem::take(&mut reached) {
                for (&child, chance) in self.nodes[node as usize..].iter().zip(&chances) {
                    let sum = reached.entry(child).or_default();
                    *sum = (*sum + so_far * chance) % PRIME;
                }
            }
        }
        reached.into_iter().map(|(state, chance)| u128::from(state) * chance).sum::<u128>() % PRIME
    }

    /// Reads a `@TREE`.
    pub(super) fn parse(section: &Section) -> Result<Self, String> {
        let mut tree = Self::new(&[], 0, Nodes::default(), 0);
        let mut depths = Vec::new();
        let mut promised = None;
        section.read_lines(|line| {
            let Some((key, value)) = line.split_once('=') else {
                return tree.read_node(line, &mut depths);
            };
            if !depths.is_empty() {
                return Err("the sizes must come before the nodes".into());
            }
            match (key.trim(), leading_number(value.trim())) {
                ("num_states", states) => tree.states = parse_states(states)?.into(),
                ("num_neighbors", "4") => tree.inputs = FOUR_NEIGHBOURS,
                ("num_neighbors", "8") => tree.inputs = EIGHT_NEIGHBOURS,
                ("num_neighbors", _) => return Err("num_neighbors must be 4 or 8".into()),
                ("num_nodes", count) => promised = count.parse().ok(),
                _ => return Err(format!("expected a size or a node, found {}", quoted(line))),
            }
            Ok(())
        })?;
        if promised != Some(depths.len()) || depths.last() != Some(&tree.inputs.len()) {
            return Err(
                "its tree must have num_nodes nodes and end in its root: it seems cut short".into(),
            );
        }
        tree.root = (tree.nodes.len() - tree.states) as u32;
        Ok(tree)
    }

    /// `depths` are those of the nodes so far.
    fn read_node(&mut self, line: &str, depths: &mut Vec<usize>) -> Result<(), String> {
        let states = self.states;
        if states == 0 || self.inputs.is_empty() {
            return Err("num_states and num_neighbors must be given first".into());
        }
        let numbers: Option<Vec<usize>> =
            line.split_whitespace().take(states + 2).map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == states + 1 && numbers[0] > 0);
        let numbers = numbers.ok_or(format!("expected a depth and {states} entries"))?;
        let depth = numbers[0];
        for &entry in &numbers[1..] {
            let value = match depth {
                1 if entry < states => entry,
                1 => return Err(format!("there is no state {entry}: num_states is {states}")),
                _ if depths.get(entry) == Some(&(depth - 1)) => entry * states,
                _ => return Err(format!("{entry} is not an earlier node of depth {}", depth - 1)),
            };
            self.nodes.push(value as u32);
        }
        depths.push(depth);
        Ok(())
    }
}
