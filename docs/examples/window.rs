//! Runs the acorn until it settles, and prints a Nascom's screenful of what is left.

use coordlife::{Cell, Pattern, Universe};

fn main() -> coordlife::Result<()> {
    let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
    let mut universe = Universe::new(&acorn)?;
    universe.advance(5206)?;

    let colony = universe.colony();
    for y in -24..24 {
        let symbol = |x| if colony.contains(Cell::new(x, y)) { 'O' } else { '.' };
        println!("{}", String::from_iter((-48..48).map(symbol)));
    }
    println!("generation {}: {} cells in all", universe.generation(), colony.population());
    Ok(())
}
