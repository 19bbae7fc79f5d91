//! Brings back what was on screen before the page was reloaded.
//!
//! A recovery file takes time to store, and a page gets none when it is left. So the page also notes
//! the generation and the view, which it can do at once. The restored document is then run to there.

use anyhow::Error;
use serde::{Deserialize, Serialize};

use super::event::Work;
use super::files::Page;
use crate::explorer::Explorer;
use crate::explorer::shared::jobs::DocumentId;
use crate::explorer::tab::navigation::Outlook;

/// When and where a document is being looked at.
#[derive(Serialize, Deserialize)]
pub struct Viewpoint {
    generation: u64,
    outlook: Outlook,
}

impl Viewpoint {
    pub fn of(explorer: &Explorer) -> Self {
        Self { generation: explorer.wanted_generation(), outlook: explorer.outlook() }
    }

    /// The page keeps it as text, because JavaScript would round its numbers.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a viewpoint is plain data")
    }
}

/// A reload whose recovery file is still being read.
pub struct Reload {
    /// The document that the restored one replaces.
    placeholder: DocumentId,
    viewpoint: Option<Viewpoint>,
    /// Why the link in the address was not opened instead.
    problem: Option<Error>,
}

impl Reload {
    pub fn start(work: Work, problem: Option<Error>, explorer: &mut Explorer, page: &Page) -> Self {
        let placeholder = explorer.document_id();
        // A duplicated tab starts from the file of the original, which has locked it. That is safe,
        // because the page never removes the file of a tab that is open.
        let locked = std::mem::take(&mut *page.locked());
        explorer.restore_after_reload(&work.path);
        *page.locked() = locked;
        let viewpoint = work.viewpoint.and_then(|json| serde_json::from_str(&json).ok());
        Self { placeholder, viewpoint, problem }
    }

    pub fn finish(self, explorer: &mut Explorer) {
        if let Some(Viewpoint { generation, outlook }) = self.viewpoint
            && explorer.document_id() != self.placeholder
        {
            explorer.return_to(generation, &outlook);
        }
        if let Some(problem) = self.problem {
            explorer.complain(problem);
        }
    }
}
