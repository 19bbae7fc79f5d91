//! Searches tiny random soups for the ones that take longest to settle.

use coordlife::analysis::{Fate, Search, census};
use coordlife::format::{self, Format};
use coordlife::{Pattern, soup};

fn main() -> coordlife::Result<()> {
    let mut record = 0;
    for seed in 0..2000 {
        let start = Pattern::from(soup::soup(5, 5, seed)?);
        let end = census(&start, &Search::default(), |_| true)?;
        if end.fate == Fate::Settled && end.generation > record {
            record = end.generation;
            println!(
                "Seed {seed} settles at generation {record}, as {} objects:",
                end.objects.len()
            );
            println!("{}", format::to_string(&start, Format::Plaintext)?);
        }
    }
    Ok(())
}
