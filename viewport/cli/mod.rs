//! The command line: one file for each subcommand.

mod batch;
mod census;
mod explore;
mod find;
mod identify;
mod manual;
mod options;
mod output;
mod patterns;
mod pop;
mod progress;
mod run;
mod search;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// The Game of Life on a plane with no edge.
///
/// With no command it opens the explorer. Press ? there for the keys.
#[derive(Parser)]
#[command(name = "coordlife", version, args_conflicts_with_subcommands = true)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explore: explore::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern, and print or save the result
    Run(run::Args),
    /// Say whether a pattern is a still life, an oscillator or a spaceship
    Identify(identify::Args),
    /// Run a pattern, or many random soups, until settled, and count the objects
    Census(census::Args),
    /// Search Catagolue's soups for rare objects
    Search(search::Args),
    /// Add up the hauls of a search that was shared out
    Merge(search::merge::Args),
    /// Find an oscillator, a ship, a still life, a parent or a reaction, or prove that there is none
    #[command(subcommand)]
    Find(find::Kind),
    /// Run a grid of numbers from standard input, as Howell's life.i did
    Batch(batch::Args),
    /// Bring the screen, or a picture, to life, as PopLife did
    Pop(pop::Args),
    /// Search the library of named patterns, or list the stamps
    Patterns(patterns::Args),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

pub fn main() -> ExitCode {
    let call = match Call::try_parse() {
        Ok(call) => call,
        Err(error) if error.use_stderr() => return refuse_arguments(&error),
        Err(help) => help.exit(),
    };
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    let result = match call.command {
        None => explore::run(&call.explore),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Identify(args)) => identify::run(&args),
        Some(Command::Census(args)) => census::run(&args),
        Some(Command::Search(args)) => search::run(&args),
        Some(Command::Merge(args)) => search::merge::run(&args),
        Some(Command::Find(kind)) => find::run(&kind),
        Some(Command::Batch(args)) => batch::run(&args),
        Some(Command::Pop(args)) => pop::run(&args),
        Some(Command::Patterns(args)) => patterns::run(&args),
        Some(Command::Completions { shell }) => manual::completions(Call::command(), shell),
        Some(Command::Man) => manual::man(Call::command()),
    };
    result.unwrap_or_else(|error| output::fail(&error))
}

/// clap would print a bad argument as it came, with any codes that command a terminal.
fn refuse_arguments(error: &clap::Error) -> ExitCode {
    for line in error.to_string().lines() {
        writeln!(io::stderr(), "{}", coordlife::printable(line)).ok();
    }
    ExitCode::from(error.exit_code() as u8)
}
