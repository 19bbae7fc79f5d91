//! The `coordlife` program: a command line, and an explorer in a window or a terminal.

mod cli;
mod desktop;
mod draw;
mod explorer;
mod files;
mod report;
mod text;

fn main() -> std::process::ExitCode {
    cli::main()
}
