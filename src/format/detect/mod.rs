//! Finds the pattern in an input: unpacks it, skips any prose, and recognises the format.

mod archive;
mod epilogue;
pub(super) mod excerpt;
pub(super) mod next_pattern;
mod recognise;

pub(crate) use self::archive::unpack_text;
pub(super) use self::archive::{Archive, Content, unpack};
