//! The result of any job, tagged with what the job was for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use coordlife::{Pattern, Rect};

use crate::explorer::filing::{Filed, Opened, Preview};
use crate::explorer::shared::soups::{Birthplace, Slice};
use crate::explorer::tab::document::{Backup, Restored};
use crate::explorer::tab::editing::{Clip, Edited, Paste};
use crate::explorer::tab::scene::{Insight, Picture, Surroundings};
use crate::explorer::tab::study::Finding;

// Each value is short-lived, so its size does not matter.
#[allow(clippy::large_enum_variant)]
pub enum JobResult {
    Edited(Result<Edited>),
    Copied(Result<Clip>),
    Delivered(Result<String>),
    Fetched(Result<Arc<str>>),
    Pasted(Result<Paste>),
    Found(Result<Finding>),
    /// An object whose apgcode is to be copied.
    Named(Result<Finding>),
    Searched(Result<Slice>),
    Birthplace(Result<Birthplace>),
    Bulk(Result<Option<Rect>>),
    Picture(Result<Picture>),
    Surroundings(Result<Surroundings>),
    Insight(Result<Insight>),
    Previewed(Result<Preview>),
    /// The frames of the soup in the Rule dialog.
    Sampled(Result<Vec<Pattern>>),
    Opened(Result<Opened>),
    Restored(Result<Restored>),
    UserPatternRead(Result<Opened>),
    Written(Result<Filed>),
    OutputWritten(Result<Filed>),
    HaulWritten(Result<PathBuf>),
    BackedUp(Result<Backup>),
    SettingsSaved(Result<()>),
    /// A write that the user is told about only if it fails.
    Stored(Result<()>),
}
