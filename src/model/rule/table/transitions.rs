//! Reads a `@TABLE`. Its bound variables and its symmetries are left unexpanded.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::grids::{Grid, Symmetries};
use super::sections::{Section, leading_number};
use crate::model::rule::states::{Parsed, parse_states};
use crate::util::text::{bytes, quoted};

/// The most bytes that a row or a variable takes, here and in a matcher.
const BYTES_A_ROW: usize = 640;

/// A set of states, by its number in [`Transitions::sets`].
pub(super) type SetId = u32;

/// If each input is in its set, the cell becomes `output`.
#[derive(Clone)]
pub(super) struct PlainRow {
    pub inputs: SmallVec<[SetId; 9]>,
    pub output: u8,
}

/// A line of the table. It stands for a plain row for each way to give its bound variables a value.
pub(super) struct Row {
    pub plain: PlainRow,
    /// Under a symmetry two bindings can match at once, so their order matters. It is Golly's: the
    /// variable whose name sorts first changes fastest, and is the last here.
    pub bound: Vec<Bound>,
}

/// A variable that stands more than once in a row, and so has one value there.
pub(super) struct Bound {
    /// A bit for each input that it is.
    pub inputs: u16,
    is_output: bool,
    /// In the order that the file gives them.
    pub values: Arc<[u8]>,
}

impl Bound {
    /// `row`, with `state` wherever this variable stands.
    pub fn given(&self, state: u8, row: &PlainRow) -> PlainRow {
        let mut inputs = SmallVec::from_slice(&row.inputs);
        for (place, set) in inputs.iter_mut().enumerate() {
            if self.inputs >> place & 1 == 1 {
                *set = state.into();
            }
        }
        PlainRow { inputs, output: if self.is_output { state } else { row.output } }
    }
}

pub(super) struct Transitions {
    pub states: usize,
    pub grid: Grid,
    pub symmetries: Symmetries,
    /// The states of each set, in order. Set `n` is state `n` alone, and the next set is all of them.
    pub sets: Vec<Vec<u8>>,
    /// The first that matches wins.
    pub rows: Vec<Row>,
}

pub(super) fn parse(section: &Section, limit: usize) -> Parsed<Transitions> {
    let mut header = Header::default();
    let mut reader: Option<Reader> = None;
    section.read_lines(|line| {
        if let Some((key, value)) =
            line.split_once(':').filter(|(key, _)| entries(key).count() == 1)
        {
            return header.read(key.trim(), value.trim(), reader.is_some());
        }
        let reader = match &mut reader {
            Some(reader) => reader,
            None => reader.insert(Reader::new(&header, limit)?),
        };
        match line.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => reader.read_variable(rest),
            _ if header.symmetries.is_none() => Err(INCOMPLETE.into()),
            _ => reader.read_transition(line),
        }
    })?;
    let mut table = reader.map_or_else(|| Reader::new(&header, limit), Ok)?.table;
    // As in Golly, the last line that names symmetries holds for every row.
    if header.symmetries.is_some() {
        table.symmetries = header.symmetries()?;
    }
    Ok(table)
}

#[derive(Default)]
struct Header {
    states: Option<usize>,
    grid: Option<Grid>,
    symmetries: Option<String>,
}

impl Header {
    /// Only the symmetries may change once the table `has_begun`.
    fn read(&mut self, key: &str, value: &str, has_begun: bool) -> Parsed<()> {
        let value = value.trim_end_matches([';', ',']);
        let sizes = |header: &Self| (header.states, header.grid.map(|grid| grid.name));
        let before = sizes(self);
        match key.to_lowercase().as_str() {
            "symmetries" => self.symmetries = Some(value.to_owned()),
            "n_states" => self.states = Some(parse_states(leading_number(value))?.into()),
            "neighborhood" | "neighbourhood" => self.grid = Some(Grid::parse(value)?),
            _ => {
                let found = quoted(key);
                return Err(format!(
                    "expected n_states, neighborhood or symmetries, found {found}"
                ));
            }
        }
        if has_begun && sizes(self) != before {
            return Err(format!("{} cannot change once the table has begun", quoted(key)));
        }
        if self.grid.is_some() && self.symmetries.is_some() {
            self.symmetries()?;
        }
        Ok(())
    }

    fn symmetries(&self) -> Parsed<Symmetries> {
        let (grid, name) = self.grid.zip(self.symmetries.as_ref()).ok_or(INCOMPLETE)?;
        grid.parse_symmetries(name)
    }
}

const INCOMPLETE: &str = "n_states, neighborhood and symmetries must all be given first";

struct Reader {
    table: Transitions,
    set_ids: HashMap<Vec<u8>, SetId>,
    /// Each variable's set, and its states in the order that the file gives them.
    variables: HashMap<String, (SetId, Arc<[u8]>)>,
    definitions: usize,
    limit: usize,
}

impl Reader {
    fn new(header: &Header, limit: usize) -> Parsed<Self> {
        let (states, grid) = header.states.zip(header.grid).ok_or(INCOMPLETE)?;
        let all = || (0..states).map(|state| state as u8);
        let sets: Vec<Vec<u8>> = all().map(|state| vec![state]).chain([all().collect()]).collect();
        Ok(Self {
            set_ids: sets.iter().cloned().zip(0..).collect(),
            table: Transitions {
                states,
                grid,
                symmetries: Symmetries::NONE,
                sets,
                rows: Vec::new(),
            },
            variables: HashMap::new(),
            definitions: 0,
            limit,
        })
    }

    /// A state or a variable.
    fn set_of(&self, word: &str) -> Parsed<SetId> {
        let states = self.table.states;
        match (self.variables.get(word), leading_number(word).parse::<usize>()) {
            (Some(&(set, _)), _) => Ok(set),
            (None, Ok(state)) if state < states => Ok(state as SetId),
            (None, Ok(state)) => Err(format!("there is no state {state}: n_states is {states}")),
            (None, Err(_)) if word.starts_with('{') => {
                Err("a set in braces cannot stand in a transition: make it a variable".into())
            }
            (None, Err(_)) => Err(format!("{} is neither a state nor a variable", quoted(word))),
        }
    }

    fn values_of(&self, word: &str) -> Parsed<&[u8]> {
        let state = &self.table.sets[self.set_of(word)? as usize];
        Ok(self.variables.get(word).map_or(&state[..], |(_, values)| values))
    }

    fn read_variable(&mut self, definition: &str) -> Parsed<()> {
        let mut members =
            words(definition.trim_end_matches([']', ')']), |symbol| " ,={}".contains(symbol));
        let name = members.next().unwrap_or_default();
        let mut values = Vec::new();
        let mut is_member = [false; 256];
        for word in members {
            for &state in self.values_of(word)? {
                if !std::mem::replace(&mut is_member[usize::from(state)], true) {
                    values.push(state);
                }
            }
        }
        let mut states = values.clone();
        states.sort_unstable();
        if states.is_empty() {
            return Err("expected a variable such as var a={0,1,2}".into());
        }
        let sets = &mut self.table.sets;
        let set = *self.set_ids.entry(states).or_insert_with_key(|states| {
            sets.push(states.clone());
            (sets.len() - 1) as SetId
        });
        self.variables.insert(name.to_owned(), (set, values.into()));
        self.definitions += 1;
        self.check_room()
    }

    fn check_room(&self) -> Parsed<()> {
        if self.table.rows.len() + 2 * self.definitions <= self.limit / BYTES_A_ROW {
            return Ok(());
        }
        Err(format!("the table has too many lines for the {} that it may take", bytes(self.limit)))
    }

    fn read_transition(&mut self, line: &str) -> Parsed<()> {
        let length = self.table.grid.inputs.len() + 1;
        let packed =
            line.get(..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        // Tables are tried out in Golly, which ignores whatever follows the new state.
        let entries: Vec<&str> = match packed {
            Some(digits) if self.table.states <= 10 => {
                (0..length).map(|at| &digits[at..=at]).collect()
            }
            _ => entries(line).take(length).collect(),
        };
        if entries.len() != length {
            return Err(format!("expected {length} states or variables, found {}", quoted(line)));
        }
        let sets = entries.iter().map(|entry| self.set_of(entry)).collect::<Parsed<Vec<_>>>()?;
        let first_use = |place: usize| entries.iter().position(|&entry| entry == entries[place]);
        let size = |place: usize| self.table.sets[sets[place] as usize].len();
        if size(length - 1) > 1 && first_use(length - 1) == Some(length - 1) {
            return Err(format!(
                "the new state {} is not among the inputs",
                quoted(entries[length - 1])
            ));
        }

        let is_bound = |&place: &usize| {
            size(place) > 1
                && first_use(place) == Some(place)
                && entries[place + 1..].contains(&entries[place])
        };
        let mut places: Vec<usize> = (0..length).filter(is_bound).collect();
        tiny_sort::stable::sort_by_key(&mut places, |&place| entries[place]);
        let bound = |&place: &usize| {
            let name = entries[place];
            let inputs = (0..length - 1).map(|at| u16::from(entries[at] == name) << at).sum();
            let values = self.variables[name].1.clone();
            Bound { inputs, is_output: entries[length - 1] == name, values }
        };
        let bound = places.iter().rev().map(bound).collect();
        let output = self.table.sets[sets[length - 1] as usize][0];
        let plain = PlainRow { inputs: SmallVec::from_slice(&sets[..length - 1]), output };
        self.table.rows.push(Row { plain, bound });
        self.check_room()
    }
}

/// The states and variables of a transition.
fn entries(line: &str) -> impl Iterator<Item = &str> {
    words(line, |symbol| symbol == ',' || symbol.is_whitespace())
}

fn words(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let words = text.split(is_separator).map(|word| word.trim().trim_end_matches(';'));
    words.filter(|word| !word.is_empty())
}
