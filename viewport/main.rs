//! The `coordlife` program: a command line, and an explorer in a window or a terminal.

mod cli;
mod export;
mod files;
mod interrupt;
mod machine;
mod report;
mod text;

fn main() -> std::process::ExitCode {
    cli::main()
}
