//! Turns a conflict into a clause that keeps it from happening again.

use super::clauses::Clauses;
use super::literal::Literal;
use super::order::Order;
use super::trail::{Reason, Trail};

/// How many reasons deep to look for a proof that a literal is not needed.
const MAX_DEPTH: u32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Covered,
    /// It is known not to follow from the clause.
    Needed,
}

#[derive(Default)]
pub(super) struct Learning {
    /// The clause that was learnt last. Its first literal is the only one of the conflict's level,
    /// and its second has the next highest level.
    pub clause: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// For each level but the conflict's, whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Learning {
    pub fn add_variables(&mut self, count: usize) {
        self.marks.resize(self.marks.len() + count, Mark::None);
        self.has_level.resize(self.marks.len() + 1, false);
    }

    /// Learns from a `conflict` that came after at least one decision. Returns the clause's glue,
    /// and the level at which the clause forces its first literal.
    pub fn learn(
        &mut self,
        conflict: Reason,
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
        now: u32,
    ) -> (u32, usize) {
        self.resolve(conflict, trail, clauses, order, now);
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.follows(literal.variable(), 0, trail, clauses)
        });

        // What lies just behind the clause is worth deciding soon too.
        for literal in &clause[1..] {
            all_in(trail.variables[literal.variable()].reason, trail, clauses, |variable| {
                if self.cover(variable, trail) {
                    order.bump(variable);
                }
                true
            });
        }
        for variable in self.marked.drain(..) {
            self.marks[variable] = Mark::None;
        }

        let (mut glue, mut highest) = (1, 0);
        for index in 1..clause.len() {
            let level = trail.variables[clause[index].variable()].level as usize;
            glue += u32::from(std::mem::take(&mut self.has_level[level]));
            if level > highest {
                highest = level;
                clause.swap(1, index);
            }
        }
        self.clause = clause;
        (glue, highest)
    }

    /// Replaces literals of the conflict's level by their reasons, until only one is left.
    fn resolve(
        &mut self,
        conflict: Reason,
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
        now: u32,
    ) {
        self.clause.clear();
        let mut latest = trail.literals.iter().rev();
        let (mut reason, mut unresolved) = (conflict, 0);
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.mark_used(clause, now);
            }
            all_in(reason, trail, clauses, |variable| {
                if self.cover(variable, trail) {
                    order.bump(variable);
                    let level = trail.variables[variable].level as usize;
                    if level == trail.decisions.len() {
                        unresolved += 1;
                    } else {
                        self.has_level[level] = true;
                        self.clause.push(trail.failing(variable));
                    }
                }
                true
            });
            let is_marked = |literal: &&Literal| self.marks[literal.variable()] != Mark::None;
            let &literal =
                latest.find(is_marked).expect("a conflict has a literal of its own level");
            unresolved -= 1;
            if unresolved == 0 {
                return self.clause.insert(0, !literal);
            }
            reason = trail.variables[literal.variable()].reason;
        }
    }

    /// Marks a variable, and says whether it is new to this conflict. One that is given is left out.
    #[inline]
    fn cover(&mut self, variable: usize, trail: &Trail) -> bool {
        let is_new = self.marks[variable] == Mark::None && trail.variables[variable].level > 0;
        if is_new {
            self.marks[variable] = Mark::Covered;
            self.marked.push(variable);
        }
        is_new
    }

    /// Whether the value of a variable follows from the other literals of the clause.
    fn follows(&mut self, variable: usize, depth: u32, trail: &Trail, clauses: &Clauses) -> bool {
        let known = trail.variables[variable];
        if matches!(known.reason, Reason::None)
            || !self.has_level[known.level as usize]
            || depth > MAX_DEPTH
        {
            return false;
        }
        all_in(known.reason, trail, clauses, |cause| {
            if cause == variable || trail.variables[cause].level == 0 {
                return true;
            }
            if self.marks[cause] == Mark::None {
                let follows = self.follows(cause, depth + 1, trail, clauses);
                self.marks[cause] = if follows { Mark::Covered } else { Mark::Needed };
                self.marked.push(cause);
            }
            self.marks[cause] == Mark::Covered
        })
    }
}

/// Whether `test` holds for all the variables of a reason, of which one is the variable that it forced.
#[inline(always)]
fn all_in(
    reason: Reason,
    trail: &Trail,
    clauses: &Clauses,
    mut test: impl FnMut(usize) -> bool,
) -> bool {
    match reason {
        Reason::None => true,
        Reason::Clause(clause) => clauses.literals(clause).all(|literal| test(literal.variable())),
        Reason::Window { window, mut places } => {
            while places != 0 && test(trail.cell_at(window, places.trailing_zeros())) {
                places &= places - 1;
            }
            places == 0
        }
    }
}
