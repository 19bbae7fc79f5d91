//! The user's settings, which are kept in `settings.toml`.

mod file;
mod own_colours;
mod values;

#[cfg(test)]
pub use self::file::SettingsFile;
pub use self::values::{Configure, Preferences, Settings};
