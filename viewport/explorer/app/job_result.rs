//! The result of any job, tagged with what the job was for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use coordlife::Rect;

use crate::explorer::filing::{Filed, Opened, Pasted, Preview};
use crate::explorer::finder;
use crate::explorer::shared::soups::{Birthplace, Slice};
use crate::explorer::tab::document::{Backup, Restored};
use crate::explorer::tab::editing::{Clip, Edited};
use crate::explorer::tab::scene::{Insight, Picture, Surroundings};
use crate::explorer::tab::study::Finding;
use crate::explorer::ui::dialog::Films;

// Each value is short-lived, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub enum JobResult {
    Edited(Result<Edited>),
    Copied(Result<Clip>),
    Delivered(Result<String>),
    Fetched(Result<Arc<str>>),
    FetchedToOpen(Result<Arc<str>>),
    Pasted(Result<Pasted>),
    Found(Result<Finding>),
    /// An object whose apgcode is to be copied.
    Named(Result<Finding>),
    Searched(Result<Slice>),
    Sought(Result<finder::Slice>),
    Birthplace(Result<Birthplace>),
    Bulk(Result<Option<Rect>>),
    Picture(Result<Picture>),
    Surroundings(Result<Surroundings>),
    Insight(Result<Insight>),
    Previewed(Result<Preview>),
    Filmed(Result<Films>),
    Opened(Result<Vec<Opened>>),
    /// The next file of a folder.
    Browsed(Result<Opened>),
    Restored(Result<Vec<Result<Restored>>>),
    UserPatternRead(Result<Opened>),
    Written(Result<Filed>),
    OutputWritten(Result<Filed>),
    HaulWritten(Result<PathBuf>),
    BackedUp(Result<Backup>),
    SettingsSaved(Result<()>),
    /// A write that the user is told about only if it fails.
    Stored(Result<()>),
}
