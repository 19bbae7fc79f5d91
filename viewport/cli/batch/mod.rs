//! `coordlife batch`: Louis Howell's life.i of 1991.
//!
//! A pair's first number is its row, and the second its column. Both count from 1.

mod roman;
mod steps;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use coordlife::format::read_batch;
use coordlife::{Cell, Colony, Options, Rect};

use crate::desktop::memory;
use crate::text::{counted, tell};

/// The most cells in a grid that is printed as a picture.
const MAX_PICTURE_AREA: u128 = 1 << 30;

#[derive(clap::Args)]
#[command(
    after_help = "The input is two grid sizes, a number of steps (0 runs until the grid overflows), \
    pairs of row and column, and a final 0. A number is digits, or a line of spelled digits such as ONE OH."
)]
pub struct Args {
    /// Print Roman numerals, as the original did
    #[arg(long)]
    roman: bool,
    /// Print the grid in O and . instead of the pairs
    #[arg(long)]
    grid: bool,
    /// Enlarge the grid instead of stopping when it would overflow
    #[arg(long)]
    grow: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let options = Options { max_memory: memory::limit(None), ..Options::default() };
    let job = read_batch(io::stdin().lock(), options.max_memory).context("standard input")?;
    let steps::Outcome { colony, steps, period } = steps::run(&job, args.grow, &options)?;
    let grid = colony.bounds().map_or(job.grid, |bounds| bounds.grown(1).union(job.grid));
    ensure!(
        colony.population() <= (options.max_memory / size_of::<Cell>()) as u128,
        "{} are too many to list within the memory limit",
        counted(colony.population(), "cell")
    );
    ensure!(
        !args.grid || grid.area() <= MAX_PICTURE_AREA,
        "the grid passes the limit of 2^30 cells for --grid"
    );
    let largest = if args.grid { steps } else { steps.max(grid.width()).max(grid.height()) };
    ensure!(
        !args.roman || largest <= roman::MAX_NUMBER,
        "{largest} passes the limit of 2^32 - 1 for Roman numerals"
    );

    if let Some(period) = period {
        tell(format_args!(
            "stopped because the colony repeats: step {steps} is the same as step {}",
            steps - period
        ));
    }
    if grid != job.grid {
        let (rows, columns) = (grid.height(), grid.width());
        tell(format_args!(
            "the grid grew to {rows} by {columns}, in which the pair 1 1 has become {} {}",
            2 - grid.top,
            2 - grid.left
        ));
    }
    let mut output = BufWriter::new(io::stdout().lock());
    let mut numbers = Vec::new();
    if args.grid {
        write_picture(&colony, grid, &mut output)?;
    } else {
        numbers.extend(
            colony
                .cells()
                .map(|cell| [cell.y.abs_diff(grid.top) + 1, cell.x.abs_diff(grid.left) + 1]),
        );
        numbers.sort_unstable_by(|a, b| b.cmp(a));
    }
    for number in numbers.into_iter().flatten().chain([steps]) {
        if args.roman {
            write!(output, "{}", roman::numeral(number))?
        } else {
            writeln!(output, "{number}")?
        }
    }
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write_picture(colony: &Colony, grid: Rect, output: &mut impl Write) -> io::Result<()> {
    for y in grid.top..=grid.bottom {
        let mut row = vec![b'.'; grid.width() as usize];
        for cell in colony.cells_in(Rect { top: y, bottom: y, ..grid }) {
            row[(cell.x - grid.left) as usize] = b'O';
        }
        row.push(b'\n');
        output.write_all(&row)?;
    }
    Ok(())
}
