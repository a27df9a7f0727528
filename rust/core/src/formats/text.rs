//! From a file's bytes to text as it looks, within the size limits.

use std::borrow::Cow;

use super::faults::{Faults, fail, fault};

/// The size of the largest file. It holds about a million moves.
pub const MOST_BYTES: usize = 16_000_000;
/// Of a board, or of the text on either side of a save.
pub(super) const MOST_CHARACTERS: usize = 100_000;
/// How deeply JSON, XML and pickles may nest.
pub(super) const MOST_DEPTH: usize = 32;

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is tested"));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub(super) fn check_size(bytes: usize) -> Result<(), Faults> {
    if bytes > MOST_BYTES { fail("too large: the limit is 16 MB") } else { Ok(()) }
}

pub(super) fn too_deep() -> Faults {
    fault(format!("nested too deeply: the limit is {MOST_DEPTH} levels"))
}

pub(super) fn check(text: &str) -> Result<(), Faults> {
    check_size(text.len())?;
    if text.starts_with('\u{80}') {
        return fail("this is a binary file read as text; pass its bytes, or use load");
    }
    if text.contains('\0') {
        return fail(
            "this is a binary file of no format that simple-simon reads, or a text in UTF-32, or in \
             UTF-16 with no byte-order mark. Save a text as UTF-8",
        );
    }
    Ok(())
}

/// The encoding of `data`, which unless it `is_whole` is the start of a file.
///
/// Its `decode` follows a byte-order mark, if there is one.
#[cfg(feature = "encodings")]
pub fn encoding_of(data: &[u8], is_whole: bool) -> &'static encoding_rs::Encoding {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(data, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

/// The text of a file.
#[cfg(feature = "encodings")]
pub fn decode(data: &[u8]) -> Result<Cow<'_, str>, Faults> {
    check_size(data.len())?;
    let text = encoding_of(data, true).decode(data).0;
    check(&text).map(|()| text)
}

/// `text` as it looks: with plain spaces and line breaks, and no colours or unseen marks.
pub fn as_seen(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n')) {
        return text.into();
    }
    let (mut seen, mut rest) = (String::with_capacity(text.len()), text.chars());
    while let Some(sign) = rest.next() {
        let after = rest.as_str();
        match sign {
            '\r' if after.starts_with('\n') || after.starts_with("\r\n") => {}
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => seen.push('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => seen.push(' '),
            '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe0e}'
            | '\u{fe0f}'
            | '\u{feff}'
            | '\x1a' => {}
            '\x1b' if after_colour(after).is_some() => {
                rest = after_colour(after).unwrap_or(after).chars()
            }
            _ => seen.push(sign),
        }
    }
    seen.into()
}

/// What follows the terminal's colour code that `text` starts with, after its escape character.
fn after_colour(text: &str) -> Option<&str> {
    let is_parameter = |sign: char| sign.is_ascii_digit() || sign == ';';
    let colour =
        || text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix(['m', 'K']);
    text.strip_prefix("(B").or_else(colour)
}

/// The number of the line that the byte at `offset` is on.
pub(super) fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
