//! What every tab uses: the host, the jobs, the hint line, the colours and the soup search.

pub mod helper;
pub mod host;
pub mod jobs;
pub mod notices;
pub mod packed;
pub mod palette;
pub(super) mod recent;
pub(super) mod soups;
pub mod thumbnail;
pub mod touch;
