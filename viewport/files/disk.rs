//! Opening patterns by name, and saving files so that a failure never harms what was there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use coordlife::format::{self, Format, Loaded, ReadOptions};
use tempfile::NamedTempFile;

/// How the name of a file begins while it is being written.
pub const TEMPORARY_PREFIX: &str = ".coordlife-";

/// Opens a file, `-` for standard input, a built-in name, an apgcode or a soup.
pub fn open(source: &Path, options: &ReadOptions) -> Result<Loaded> {
    if source == Path::new("-") {
        return format::read(io::stdin().lock(), options).context("standard input");
    }
    let named = || format::named(source.to_str()?, options);
    let loaded = match (!source.is_file()).then(named).flatten() {
        Some(loaded) => loaded.map_err(Into::into),
        None if !source.exists() => Err(anyhow!(
            "there is no such file, and it is neither an apgcode nor a name that `coordlife patterns` lists"
        )),
        None => read(source, options),
    };
    loaded.with_context(|| source.display().to_string())
}

/// The same, for the explorer: it refuses what could wait for ever, such as a pipe or the keyboard.
pub fn open_unattended(source: &Path, options: &ReadOptions) -> Result<Loaded> {
    if source == Path::new("-") || source.metadata().is_ok_and(|found| !found.is_file()) {
        bail!("{}: it is not a file", source.display());
    }
    open(source, options)
}

/// The bytes of a file, unless it has more than `most`.
pub fn read_small(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

fn read(path: &Path, options: &ReadOptions) -> Result<Loaded> {
    let mut options = options.clone();
    options.hint = Format::of_path(path);
    Ok(format::read(File::open(path)?, &options)?)
}

/// Fails now if a file could not be written at `path` later, when there is work to lose.
pub fn check_writable(path: &Path) -> Result<()> {
    beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file that appears at `path` whole or not at all.
pub fn write_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let attempt = || {
        let Some((mut temporary, target)) = beside(path)? else {
            return write(&mut File::options().write(true).open(path)?);
        };
        let result = write(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        temporary.persist(target).map_err(|failure| failure.error)?;
        Ok(result)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// A new file in the folder of `path`, and the file that it is to replace, past any link.
/// A pipe or a device cannot be replaced, and has none.
fn beside(path: &Path) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&target).ok();
    match &existing {
        Some(found) if found.is_dir() => bail!("it is a folder"),
        Some(found) if !found.is_file() => return Ok(None),
        Some(found) if found.permissions().readonly() => bail!("it is read-only"),
        _ => {}
    }
    // Opened here, so that it gets a new file's usual permissions and its errors name no odd path.
    let create = |path: &Path| File::create_new(path);
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(found) = existing {
        temporary.as_file().set_permissions(found.permissions())?;
    }
    Ok(Some((temporary, target)))
}
