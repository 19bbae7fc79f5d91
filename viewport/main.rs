//! The `coordlife` program: a command line, and an explorer in a window or a terminal.

mod cli;
mod clipboard;
mod draw;
mod explorer;
mod export;
mod files;
mod interrupt;
mod machine;
mod palette;
mod pop;
mod report;
mod terminal;
mod text;
mod window;

fn main() -> std::process::ExitCode {
    cli::main()
}
