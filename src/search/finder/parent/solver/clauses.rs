//! The clauses: those that the caller adds, and those that are learnt from conflicts.

use super::literal::Literal;
use super::trail::{Reason, Trail};

/// A clause is stored as its length, its glue, the conflict in which it was last used, and its literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const LAST_USE: usize = 2;
const HEADER: usize = 3;

/// The glue of a learnt clause is the number of levels in it. A clause with this glue is never dropped.
pub(super) const PERMANENT: u32 = 0;

/// A clause is looked at only when one of its first two literals fails.
#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// One of its literals. While that holds, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<u32>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// The watches of the trail's literals before this one have been visited.
    visited: usize,
    pub learnt_count: usize,
}

impl Clauses {
    pub fn add_variables(&mut self, count: usize) {
        self.watches.resize(self.watches.len() + 2 * count, Vec::new());
    }

    /// The bytes that the clauses may come to take: with their watches, room to grow, and the copy
    /// that `reduce` makes.
    pub fn memory(&self) -> usize {
        self.words.len().saturating_mul(4 * size_of::<u32>())
    }

    /// Adds a clause of two or more `literals`, of which the first two will be the last to fail.
    pub fn add(&mut self, literals: &[Literal], glue: u32, now: u32) -> Reason {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, glue, now]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        self.learnt_count += usize::from(glue != PERMANENT);
        Reason::Clause(clause)
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> + '_ {
        literals_at(&self.words, clause as usize)
    }

    pub fn mark_used(&mut self, clause: u32, now: u32) {
        self.words[clause as usize + LAST_USE] = now;
    }

    /// Call this after the `trail` has backtracked.
    pub fn rewind(&mut self, trail: &Trail) {
        self.visited = self.visited.min(trail.literals.len());
    }

    /// Assigns all that the rule and the clauses force, or returns a conflict.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Reason> {
        loop {
            trail.propagate()?;
            let Some(&literal) = trail.literals.get(self.visited) else { return Ok(()) };
            self.visited += 1;
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            let outcome = self.visit(&mut watches, !literal, trail);
            self.watches[(!literal).index()] = watches;
            outcome?;
        }
    }

    /// Finds each clause that `watches` a `failed` literal another to watch, or obeys the clause.
    #[inline]
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        failed: Literal,
        trail: &mut Trail,
    ) -> Result<(), Reason> {
        let mut kept = 0;
        for index in 0..watches.len() {
            let Watch { clause, mut blocker } = watches[index];
            if !trail.holds(blocker) {
                let length = self.words[clause as usize + LENGTH] as usize;
                let literals = &mut self.words[clause as usize + HEADER..][..length];
                let (watched, rest) = literals.split_at_mut(2);
                blocker = Literal(watched[0] ^ watched[1] ^ failed.0);
                if !trail.holds(blocker) {
                    match rest.iter_mut().find(|word| !trail.fails(Literal(**word))) {
                        Some(word) if trail.holds(Literal(*word)) => blocker = Literal(*word),
                        Some(word) => {
                            self.watches[*word as usize].push(Watch { clause, blocker });
                            watched.copy_from_slice(&[blocker.0, *word]);
                            *word = failed.0;
                            continue;
                        }
                        None if trail.fails(blocker) => {
                            watches.drain(kept..index);
                            return Err(Reason::Clause(clause));
                        }
                        None => trail.assign(blocker, Reason::Clause(clause)),
                    }
                }
            }
            watches[kept] = Watch { clause, blocker };
            kept += 1;
        }
        watches.truncate(kept);
        Ok(())
    }

    /// Drops the worse half of the learnt clauses. The `trail` must be fully propagated, with no decisions.
    pub fn reduce(&mut self, trail: &Trail, now: u32) {
        let words = std::mem::take(&mut self.words);
        let next = |&at: &usize| Some(at + HEADER + *words.get(at + LENGTH)? as usize);
        let all = std::iter::successors(Some(0), next).take_while(|&at| at < words.len());
        let (mut kept, mut learnt): (Vec<_>, Vec<_>) =
            all.partition(|at| words[at + GLUE] == PERMANENT);
        // The weights were tuned on random children, for which length matters more than glue.
        learnt.sort_by_cached_key(|at| {
            let age = now.wrapping_sub(words[at + LAST_USE]).saturating_add(8).ilog2();
            8 * words[at + LENGTH] + 3 * words[at + GLUE] + 7 * age
        });
        kept.extend(&learnt[..learnt.len() / 2]);

        self.watches.iter_mut().for_each(Vec::clear);
        self.learnt_count = 0;
        let mut open = Vec::new();
        for at in kept {
            if !literals_at(&words, at).any(|literal| trail.holds(literal)) {
                open.clear();
                open.extend(literals_at(&words, at).filter(|&literal| !trail.fails(literal)));
                self.add(&open, words[at + GLUE], words[at + LAST_USE]);
            }
        }
    }
}

#[inline]
fn literals_at(words: &[u32], at: usize) -> impl Iterator<Item = Literal> + '_ {
    words[at + HEADER..][..words[at + LENGTH] as usize].iter().map(|&word| Literal(word))
}
