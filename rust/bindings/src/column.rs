//! Columns in Arrow's memory layout, which `pyarrow.Array.from_buffers` takes as they are.

use std::fmt::Display;
use std::io::Write;

/// A column's buffers in Arrow's order. Python gets a list of `bytes`.
pub type Buffers = Vec<Vec<u8>>;

/// Holds either numbers of one type or texts.
#[derive(Default)]
pub struct Column {
    rows: usize,
    /// A bit for each row, which is clear for a null.
    valid: Vec<u8>,
    /// Where each text ends in `data`, as an `i32`.
    ends: Vec<u8>,
    data: Vec<u8>,
}

impl Column {
    fn add_row(&mut self, is_valid: bool) {
        self.valid.resize(self.rows / 8 + 1, 0);
        self.valid[self.rows / 8] |= u8::from(is_valid) << (self.rows % 8);
        self.rows += 1;
    }

    /// Adds a number, given as its bytes in this machine's order.
    pub fn push<const WIDTH: usize>(&mut self, number: Option<[u8; WIDTH]>) {
        self.add_row(number.is_some());
        self.data.extend(number.unwrap_or([0; WIDTH]));
    }

    pub fn push_text(&mut self, text: Option<impl Display>) {
        self.add_row(text.is_some());
        if let Some(text) = text {
            write!(self.data, "{text}").expect("a vector takes any bytes");
        }
        let end = i32::try_from(self.data.len()).expect("a part's text is far below 2 GB");
        self.ends.extend(end.to_ne_bytes());
    }

    pub fn into_numbers(self) -> Buffers {
        vec![self.valid, self.data]
    }

    pub fn into_texts(self) -> Buffers {
        vec![self.valid, [&0i32.to_ne_bytes()[..], &self.ends].concat(), self.data]
    }
}
