//! What the commands do: one file for each family.

mod edit;
mod file;
mod find;
mod floating;
mod look;
mod paste;
mod study;
mod time;
mod user_pattern;

pub use edit::{Edit, Selection};
pub use file::{File, demonstration};
pub use find::{Find, Place, Places, Tour};
pub use floating::Floating;
pub use look::{Look, Reach, show_whole};
pub use study::Study;
pub use time::Time;
pub use user_pattern::UserPattern;
