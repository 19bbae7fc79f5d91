//! Chooses the cheapest [`Logic`](super::logic::Logic) for a rule.

use super::logic::{Conway, Counting, Hexagonal, Polynomial};
use super::lookup::Lookup;
use crate::model::rule::{Neighbourhood, TruthTable};
use crate::model::{Symmetry, TwoStateRule};

/// Which way a kernel's [`Triple`](super::logic::Triple)s run.
#[derive(Clone, Copy)]
pub(crate) enum TripleAxis {
    Rows,
    Columns,
}

/// The cheapest logic for a rule, for even and for odd generations.
pub(crate) enum Circuit {
    Conway([Conway; 2]),
    Counting([Counting; 2]),
    Hexagonal([Hexagonal; 2]),
    Lookup([Lookup; 2]),
}

impl Circuit {
    pub fn compile(rule: &TwoStateRule, axis: TripleAxis) -> Circuit {
        if *rule == TwoStateRule::LIFE {
            return Circuit::Conway([Conway, Conway]);
        }
        let phases = match axis {
            TripleAxis::Rows => rule.phases(),
            TripleAxis::Columns => rule.phases().map(|table| table.turned(Symmetry::Transpose)),
        };
        let counted = |neighbourhood| {
            Some(
                [phases[0].by_count(neighbourhood)?, phases[1].by_count(neighbourhood)?]
                    .map(Polynomial::new),
            )
        };
        let hexagonal = |polynomials: [Polynomial; 2], corners| {
            Circuit::Hexagonal(polynomials.map(|polynomial| Hexagonal { polynomial, corners }))
        };
        if phases == [TruthTable::LIFE; 2] {
            Circuit::Conway([Conway, Conway])
        } else if let Some(polynomials) = counted(Neighbourhood::Moore) {
            Circuit::Counting(polynomials.map(Counting))
        } else if let Some(polynomials) = counted(Neighbourhood::Hexagonal) {
            hexagonal(polynomials, u32::MAX)
        } else if let Some(polynomials) = counted(Neighbourhood::VonNeumann) {
            hexagonal(polynomials, 0)
        } else {
            Circuit::Lookup(phases.map(|table| Lookup::new(&table)))
        }
    }
}
