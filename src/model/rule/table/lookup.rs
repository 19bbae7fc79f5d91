//! How a table finds the next state of a cell.

use super::compile::{self, Budget};
use super::matcher::Matcher;
use super::transitions::Transitions;
use super::tree::DecisionTree;
use crate::model::rule::symmetry::GridSymmetry;

/// A tree is the faster, but a few rows can stand for a vast one. So a table is compiled only if
/// that costs little for its size.
pub(crate) enum Lookup {
    Tree(DecisionTree),
    Rows(Box<Matcher>),
}

impl Lookup {
    /// A tree may take up to `max_bytes` while it is compiled.
    pub(super) fn of(table: Transitions, max_bytes: usize) -> Self {
        match compile::compile(&table, Budget::for_rows(table.rows.len(), max_bytes)) {
            Some(tree) => Self::Tree(tree),
            None => Self::Rows(Box::new(Matcher::new(table))),
        }
    }

    pub fn states(&self) -> usize {
        match self {
            Self::Tree(tree) => tree.states(),
            Self::Rows(matcher) => matcher.states(),
        }
    }

    /// The places in the 3×3 square, in reading order, that may matter.
    pub fn inputs(&self) -> &'static [usize] {
        match self {
            Self::Tree(tree) => tree.inputs(),
            Self::Rows(_) => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        }
    }

    /// The next state of the middle one of nine `cells`.
    #[inline]
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        match self {
            Self::Tree(tree) => tree.next(cells),
            Self::Rows(matcher) => matcher.next(cells),
        }
    }

    pub(in crate::model::rule) fn has_symmetry(&self, symmetry: GridSymmetry) -> bool {
        match self {
            Self::Tree(tree) => tree.has_symmetry(symmetry),
            Self::Rows(matcher) => matcher.has_symmetry(symmetry),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::{sections, transitions};
    use super::*;

    fn parse(text: &str) -> Transitions {
        transitions::parse(&sections::split(text).next().unwrap(), usize::MAX).unwrap()
    }

    /// A table of four states, whose variables are bound wherever chance repeats them.
    fn table() -> impl Strategy<Value = String> {
        let kinds = vec![
            ("Moore", 9, "none"),
            ("Moore", 9, "rotate4"),
            ("Moore", 9, "rotate8reflect"),
            ("Moore", 9, "reflect_horizontal"),
            ("hexagonal", 7, "rotate3"),
            ("hexagonal", 7, "permute"),
            ("vonNeumann", 5, "rotate4reflect"),
            ("vonNeumann", 5, "permute"),
            ("oneDimensional", 3, "reflect"),
        ];
        let words = ["0", "1", "2", "a", "b", "c", "d", "e", "f", "g", "h", "i"];
        let row = (vec(select(words.to_vec()), 9), 0..13usize);
        (select(kinds), vec(row, 1..8)).prop_map(|((grid, inputs, symmetries), rows)| {
            let mut text = format!(
                "@TABLE\nn_states:4\nneighborhood:{grid}\nsymmetries:{symmetries}\n\
                var a={{3,1,2}}\nvar b={{2,0}}\nvar c={{1,3,0}}\nvar d={{0,1,2,3}}\nvar e={{d}}\n\
                var f={{3,2,1,0}}\nvar g={{d}}\nvar h={{d}}\nvar i={{d}}\n"
            );
            for (row, output) in rows {
                let output = row.get(output % 2 * 9 + output % inputs).unwrap_or(&"3");
                text += &format!("{},{output}\n", row[..inputs].join(","));
            }
            text
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn matching_the_rows_agrees_with_the_tree(
            text in table(),
            neighbourhoods in vec(prop::array::uniform9(0..4u8), 300),
        ) {
            let tree = compile::compile(&parse(&text), Budget::for_rows(1 << 20, usize::MAX)).unwrap();
            let matcher = Matcher::new(parse(&text));
            // The second time, the answers come from the cache.
            for &cells in neighbourhoods.iter().chain(&neighbourhoods) {
                prop_assert_eq!(matcher.next(cells), tree.next(cells), "{:?}", cells);
            }
            for symmetry in GridSymmetry::all(text.contains("hexagonal")) {
                prop_assert!(!matcher.has_symmetry(symmetry) || tree.has_symmetry(symmetry));
            }
        }
    }

    #[test]
    fn a_few_rows_that_stand_for_a_vast_tree_are_matched() {
        let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
        let variables =
            String::from_iter("abcdefgh".chars().map(|v| format!("var {v}={{{all}}}\n")));
        let pairs = String::from_iter((1..256).map(|n| format!("0,{n},{n},a,b,c,d,e,f,{n}\n")));
        for (symmetries, rows, cells, next, turns) in [
            ("permute", &*pairs, [9, 7, 200, 9, 0, 3, 200, 0, 0], 9, 8),
            ("permute", "0,a,a,b,b,c,c,d,d,b\n", [5, 6, 7, 8, 0, 8, 7, 6, 5], 7, 8),
            ("rotate4", "1,a,b,c,d,a,b,c,d,a\n", [5, 6, 7, 8, 1, 8, 7, 6, 5], 6, 4),
            ("none", "a,b,c,d,e,b,c,d,e,e\n", [5, 6, 7, 8, 1, 8, 7, 6, 5], 5, 1),
        ] {
            let head =
                format!("@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{symmetries}\n");
            let lookup = Lookup::of(parse(&format!("{head}{variables}{rows}")), usize::MAX);
            assert!(matches!(lookup, Lookup::Rows(_)));
            assert_eq!(lookup.next(cells), next, "{symmetries}");
            let held =
                GridSymmetry::all(false).into_iter().filter(|&turn| lookup.has_symmetry(turn));
            assert_eq!(held.count(), turns);
        }
    }
}
