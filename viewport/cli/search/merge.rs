//! `coordlife merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::haul_file::{self, HaulFile};
use super::table;

#[derive(clap::Args)]
pub struct Args {
    /// Hauls of one rule, symmetry and root, with no soup in two of them
    #[arg(required = true, value_name = "HAUL")]
    hauls: Vec<PathBuf>,
    /// Write their sum to this file
    #[arg(long, short, value_name = "HAUL")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let file = args.output.as_deref().map(HaulFile::open).transpose()?;
    let (first, others) = args.hauls.split_first().context("there is no haul to merge")?;
    let mut sum = haul_file::read(first)?;
    for path in others {
        let haul = haul_file::read(path)?;
        sum.merge(&haul).with_context(|| format!("cannot merge {}", path.display()))?;
    }
    if let Some(mut file) = file {
        file.check_is_within(&sum)?;
        file.save(&sum)?;
    }
    table::print(&sum, args.json)?;
    Ok(ExitCode::SUCCESS)
}
