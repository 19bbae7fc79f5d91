//! A small file as one string.

use std::io::Read;

use crate::model::{Error, Result};
use crate::util::text::{bytes, decoded};

/// The text of a file, with every line ending in `\n`. `kind` names the file if it is too large.
pub(crate) fn read_text(input: &mut dyn Read, max_bytes: usize, kind: &str) -> Result<String> {
    let mut text = Vec::new();
    if decoded(input).take(max_bytes as u64 + 1).read_to_end(&mut text)? > max_bytes {
        return Err(too_large(kind, max_bytes));
    }
    // If the input ends within a character, the decoder can leave its U+FFFD unfinished.
    let text = String::from_utf8_lossy(&text).into_owned();
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

pub(crate) fn too_large(kind: &str, max_bytes: usize) -> Error {
    Error::TooLarge(format!("{kind} passes the limit of {}", bytes(max_bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_any_length_may_end_within_a_character() {
        for length in 0..300 {
            let start = "a".repeat(length);
            let bytes = [start.as_bytes(), b"\xCA"].concat();
            assert_eq!(read_text(&mut &bytes[..], 1000, "it").unwrap(), start + "\u{FFFD}");
        }
    }
}
