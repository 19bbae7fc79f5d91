//! How HashLife stores and steps the leaves of its tree: the trait, and its form for two states.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::kernel;
use super::lanes::{Axis, Patch, Phases};
use crate::engine::tile_rule::TileRule;
use crate::engine::{Setup, costs};
use crate::kernel::circuit::{Circuit, TripleAxis};
use crate::kernel::dispatch::{with_logic, with_widest, with_widest_logic};
use crate::kernel::formula::{Formula, Signals};
use crate::kernel::logic::Logic;
use crate::kernel::vector::Vector;
use crate::kernel::window;
use crate::model::{Cell, Rect};
use crate::store::Colony;
use crate::store::tree::{Forest, ForestFull, Leaf, LeafCells, Root};

/// A kind of leaf, and the rule that steps it.
pub(super) trait LeafRule: Send + Sync {
    type Leaf: LeafCells;

    /// The part of the memory that is always kept free for a snapshot.
    const SNAPSHOT_SHARE: f64;

    /// Advances each of `squares` and pushes its middle onto `middles`. `generations` is at most half
    /// a leaf's width, and the first generation is in `phase`.
    fn step(
        &self,
        squares: &[[&Self::Leaf; 4]],
        phase: usize,
        generations: usize,
        middles: &mut Vec<Self::Leaf>,
    );

    /// A guess at the nanoseconds that [`step`](Self::step) takes for one square.
    fn cost(&self, generations: u64) -> u64;

    /// The next few generations of four leaves, from which ships are recognised. It is `None` if
    /// this rule is never run in two layers.
    fn phases(&self, _: [&Self::Leaf; 4]) -> Option<Phases> {
        None
    }

    /// Guesses which cells of `middle` are ships going backward. `middle` is the result of advancing
    /// the four leaves by that many generations.
    fn backward_ships(
        &self,
        _: [&Self::Leaf; 4],
        _middle: &Self::Leaf,
        _: Axis,
        _generations: usize,
    ) -> Self::Leaf {
        Zeroable::zeroed()
    }

    fn build(
        colony: &Colony,
        forest: &mut Forest<Self::Leaf>,
        limit: usize,
    ) -> Result<Root, ForestFull>;

    fn set(
        &self,
        forest: &mut Forest<Self::Leaf>,
        root: Root,
        cell: Cell,
        alive: bool,
    ) -> Result<Root, ForestFull>;

    fn snapshot(&self, forest: &Forest<Self::Leaf>, root: Root) -> Colony;

    fn population(&self, leaf: &Self::Leaf) -> u32;

    fn bounds(&self, forest: &Forest<Self::Leaf>, root: Root) -> Option<Rect>;
}

pub(super) struct TwoStates {
    /// The rule for narrow vectors, and for wide ones.
    circuit: Circuit,
    rule: Arc<TileRule>,
    alternates: bool,
}

impl TwoStates {
    pub fn new(setup: &Setup) -> Self {
        Self {
            circuit: Circuit::compile(&setup.base_rule(), TripleAxis::Columns),
            alternates: setup.rule.alternates(),
            rule: setup.tile_rule(),
        }
    }
}

#[inline(always)]
fn step_by_formulas<V: Vector>(
    nothing: V,
    formulas: [&Formula; 2],
    generations: usize,
    squares: &[[&Leaf; 4]],
    middles: &mut Vec<Leaf>,
) {
    // Only wide vectors come here, and the test keeps the others from being compiled.
    if const { V::PARTS == 2 } {
        let mut signals = Signals::new(nothing);
        for &square in squares {
            middles.push(kernel::step_wide(
                nothing,
                #[inline(always)]
                |i, rows| window::step_by_formula::<V, true>(formulas[i % 2], rows, &mut signals),
                generations,
                square,
            ));
        }
    }
}

#[inline(always)]
fn step_by_logic<V: Vector>(
    nothing: V,
    logic: &[impl Logic; 2],
    phase: usize,
    generations: usize,
    squares: &[[&Leaf; 4]],
    middles: &mut Vec<Leaf>,
) {
    for &square in squares {
        middles.push(if const { V::PARTS == 2 } {
            kernel::step_wide(
                nothing,
                #[inline(always)]
                |i, rows| window::step::<V, true>(&logic[(phase + i) % 2], rows),
                generations,
                square,
            )
        } else {
            kernel::step(nothing.simd(), logic, phase, generations, square)
        });
    }
}

impl LeafRule for TwoStates {
    type Leaf = Leaf;

    const SNAPSHOT_SHARE: f64 = 0.125;

    fn step(
        &self,
        squares: &[[&Leaf; 4]],
        phase: usize,
        generations: usize,
        middles: &mut Vec<Leaf>,
    ) {
        let TileRule { vectors, ref formulas, .. } = *self.rule;
        if let Some(formulas) = formulas.as_ref().filter(|_| vectors.is_wide()) {
            return with_widest!(vectors, |nothing| {
                step_by_formulas(
                    nothing,
                    [&formulas[phase], &formulas[1 - phase]],
                    generations,
                    squares,
                    middles,
                )
            });
        }
        let circuit = if vectors.is_wide() { &self.rule.circuit } else { &self.circuit };
        with_widest_logic!(vectors, circuit, |nothing, logic| {
            step_by_logic(nothing, logic, phase, generations, squares, middles)
        });
    }

    fn cost(&self, generations: u64) -> u64 {
        let is_wide = self.rule.vectors.is_wide();
        let rule = if is_wide { self.rule.cost() } else { costs::of_rule(&self.circuit) };
        generations * rule * if is_wide { costs::WIDE_LEAF } else { costs::NARROW_LEAF }
    }

    fn phases(&self, leaves: [&Leaf; 4]) -> Option<Phases> {
        let next = |patch: &Patch| {
            Patch(with_logic!(self.rule.vectors.level(), &self.circuit, |simd, logic| {
                kernel::step_whole(simd, &logic[0], &patch.0)
            }))
        };
        (!self.alternates).then(|| Phases::new(Patch::of(leaves), next))
    }

    fn backward_ships(
        &self,
        leaves: [&Leaf; 4],
        middle: &Leaf,
        axis: Axis,
        generations: usize,
    ) -> Leaf {
        if !axis.may_have_backward_ships(leaves, middle, generations) {
            return Leaf::EMPTY;
        }
        self.phases(leaves).map_or(Leaf::EMPTY, |phases| phases.backward_ships(axis, generations))
    }

    fn build(colony: &Colony, forest: &mut Forest, limit: usize) -> Result<Root, ForestFull> {
        colony.build_in(forest, limit).map_err(|_| ForestFull)
    }

    fn set(
        &self,
        forest: &mut Forest,
        root: Root,
        cell: Cell,
        alive: bool,
    ) -> Result<Root, ForestFull> {
        let dot = forest.filled(Rect::of_cell(cell));
        let merge = if alive { |all, dot| all | dot } else { |all: u64, dot: u64| all & !dot };
        Ok(forest.merged(root, dot, merge))
    }

    fn snapshot(&self, forest: &Forest, root: Root) -> Colony {
        Colony::from_root(forest, root)
    }

    fn population(&self, leaf: &Leaf) -> u32 {
        leaf.population()
    }

    fn bounds(&self, forest: &Forest, root: Root) -> Option<Rect> {
        forest.bounds(root)
    }
}
