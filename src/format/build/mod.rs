//! Collects what the codecs read into a pattern, and chooses its rule.

mod builder;
mod rule_choice;
mod rule_files;
mod table_end;

pub(super) use self::builder::{Page, PatternBuilder, Placement};
pub(super) use self::rule_files::RuleFiles;
pub use self::rule_files::find_rule;
pub(crate) use self::rule_files::{is_old_rule_file, is_rule_file};
