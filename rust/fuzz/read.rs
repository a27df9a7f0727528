//! No bytes may make a reader panic, and a game that was read must read back once it is written.

#![no_main]

use simple_simon_core::formats::{self, Format, Lines};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let lines = if data.len().is_multiple_of(4) { Lines::Columns } else { Lines::Either };
    let Ok(formats::Reading { record, .. }) = formats::read_bytes(data, lines) else { return };
    for format in [Format::FcSolve, Format::Json] {
        let again = formats::read(&formats::write(&record, format), Lines::Either);
        assert!(again.is_ok_and(|it| **it.record.position() == **record.position()));
    }
});
