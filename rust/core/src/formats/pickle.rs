//! Python's pickles as plain data. Nothing is looked up or called on a file's say-so.
//!
//! PySolFC writes many pickles that share one memo, with instances in them. The crates for pickles
//! read one at a time, and drop an instance's fields.

use std::collections::HashMap;

use super::faults::{Faults, fail, fault};
use super::text::{MOST_DEPTH, too_deep};
use crate::rules::quoted;

/// Room for over 100,000 moves.
const MOST_OPERATIONS: usize = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value<'a> {
    Int(i64),
    /// A larger number, in two's complement with its lowest byte first.
    Long(&'a [u8]),
    Text(&'a [u8]),
    /// The index of a [`Container`].
    Container(usize),
    /// `None`, a float, or anything else that no reader looks into.
    Other,
}

/// A list, a tuple, a dict or an instance. Keys and values alternate in the `items` of the last two.
#[derive(Default)]
pub(super) struct Container<'a> {
    /// The name of an instance's class.
    pub class: &'a [u8],
    pub items: Vec<Value<'a>>,
    depth: usize,
}

impl<'a> Container<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let mut pairs = self.items.as_chunks().0.iter();
        pairs.find(|[name, _]| *name == Value::Text(key.as_bytes())).map(|[_, value]| *value)
    }
}

/// Reads consecutive pickles, which may mention only the `names`.
pub(super) struct Pickles<'a> {
    data: &'a [u8],
    at: usize,
    names: &'a [&'a str],
    operations: usize,
    stack: Vec<Value<'a>>,
    marks: Vec<usize>,
    memo: HashMap<usize, Value<'a>>,
    containers: Vec<Container<'a>>,
}

fn damaged() -> Faults {
    fault("the save is damaged")
}

impl<'a> Pickles<'a> {
    pub fn new(data: &'a [u8], names: &'a [&'a str]) -> Self {
        let (stack, marks, memo, containers) = Default::default();
        Self { data, at: 0, names, operations: 0, stack, marks, memo, containers }
    }

    pub fn container(&self, value: Value) -> Option<&Container<'a>> {
        if let Value::Container(index) = value { self.containers.get(index) } else { None }
    }

    /// The value of the next pickle, if there is one.
    pub fn next(&mut self) -> Result<Option<Value<'a>>, Faults> {
        if self.at == self.data.len() {
            return Ok(None);
        }
        loop {
            let start = self.at;
            self.operations += 1;
            if self.operations > MOST_OPERATIONS {
                return fail("the save has more than 3,000,000 items");
            }
            if let Some(value) = self.step().map_err(|it| it.at(format_args!("byte {start}")))? {
                return Ok(Some(value));
            }
        }
    }

    /// Carries out one opcode, and gives the pickle's value if that was its last.
    fn step(&mut self) -> Result<Option<Value<'a>>, Faults> {
        let value = match self.bytes(1)?[0] {
            b'.' => return self.pop().map(Some),
            b'N' | 0x88 | 0x89 => Value::Other,
            b'G' => self.bytes(8).map(|_| Value::Other)?,
            b'K' => Value::Int(self.number(1)? as i64),
            b'M' => Value::Int(self.number(2)? as i64),
            b'J' => Value::Int((self.number(4)? as i32).into()),
            code @ (b'I' | b'L') => {
                let digits = String::from_utf8_lossy(self.line()?);
                let digits = if code == b'L' { digits.trim_end_matches('L') } else { &digits };
                digits.parse().map_or(Value::Long(&[]), Value::Int)
            }
            0x8a => Value::Long(self.counted(1)?),
            0x8b => Value::Long(self.counted(4)?),
            b'U' | b'C' | 0x8c => Value::Text(self.counted(1)?),
            b'T' | b'B' | b'X' => Value::Text(self.counted(4)?),
            b'h' => self.recall(1)?,
            b'j' => self.recall(4)?,
            b']' | b'}' | b')' => self.make(&[]),
            code @ (b't' | 0x85..=0x87) => {
                let items = self.take(if code == b't' { None } else { Some(code - 0x84) })?;
                let tuple = self.make(&[]);
                self.fill(tuple, items)?
            }
            code @ (b'a' | b's' | b'e' | b'u') => {
                let count = [b'a', b's'].iter().position(|&it| it == code);
                let items = self.take(count.map(|index| index as u8 + 1))?;
                let target = self.pop()?;
                self.fill(target, items)?
            }
            b'c' => {
                let (module, name) = (self.line()?, self.line()?);
                self.mention(module, name)?
            }
            0x93 => match self.take(Some(2))?[..] {
                [Value::Text(module), Value::Text(name)] => self.mention(module, name)?,
                _ => return Err(damaged()),
            },
            // An instance: its class, and arguments that are dropped. Python 2 has them after a mark.
            code @ (b'R' | 0x81 | b'o') => {
                let parts = self.take((code != b'o').then_some(2))?;
                let class = parts.first().and_then(|&it| self.container(it)).ok_or_else(damaged)?;
                self.make(class.class)
            }
            b'b' => {
                let (state, instance) = (self.pop()?, self.pop()?);
                let fields = self.container(state).ok_or_else(damaged)?.items.clone();
                self.operations += fields.len();
                self.fill(instance, fields)?
            }
            code => return self.keep_books(code).map(|()| None),
        };
        self.stack.push(value);
        Ok(None)
    }

    /// Carries out an opcode that gives no value.
    fn keep_books(&mut self, code: u8) -> Result<(), Faults> {
        match code {
            0x80 => drop(self.bytes(1)?),
            0x95 => drop(self.bytes(8)?),
            b'0' => drop(self.take(Some(1))?),
            b'1' => drop(self.take(None)?),
            b'(' if self.marks.len() == MOST_DEPTH => return Err(too_deep()),
            b'(' => self.marks.push(self.stack.len()),
            0x94 | b'q' | b'r' => {
                let key = match code {
                    0x94 => self.memo.len(),
                    _ => self.number(if code == b'q' { 1 } else { 4 })?,
                };
                self.memo.insert(key, *self.stack.last().ok_or_else(damaged)?);
            }
            _ => return fail(format!("a save has no use for the pickle opcode {code:#04x}")),
        }
        Ok(())
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Faults> {
        let bytes =
            self.data[self.at..].get(..count).ok_or_else(|| fault("the save is cut off"))?;
        self.at += count;
        Ok(bytes)
    }

    fn number(&mut self, width: usize) -> Result<usize, Faults> {
        Ok(self.bytes(width)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn counted(&mut self, width: usize) -> Result<&'a [u8], Faults> {
        self.number(width).and_then(|count| self.bytes(count))
    }

    fn line(&mut self) -> Result<&'a [u8], Faults> {
        let length = self.data[self.at..].iter().take_while(|&&byte| byte != b'\n').count();
        Ok(&self.bytes(length + 1)?[..length])
    }

    fn recall(&mut self, width: usize) -> Result<Value<'a>, Faults> {
        let key = self.number(width)?;
        self.memo.get(&key).copied().ok_or_else(damaged)
    }

    fn pop(&mut self) -> Result<Value<'a>, Faults> {
        self.stack.pop().ok_or_else(damaged)
    }

    /// The last `count` values on the stack, or with `None` those since its last mark.
    fn take(&mut self, count: Option<u8>) -> Result<Vec<Value<'a>>, Faults> {
        let start = match count {
            Some(count) => self.stack.len().checked_sub(count.into()),
            None => self.marks.pop().filter(|&mark| mark <= self.stack.len()),
        };
        Ok(self.stack.split_off(start.ok_or_else(damaged)?))
    }

    fn make(&mut self, class: &'a [u8]) -> Value<'a> {
        self.containers.push(Container { class, ..Container::default() });
        Value::Container(self.containers.len() - 1)
    }

    fn fill(&mut self, target: Value<'a>, items: Vec<Value<'a>>) -> Result<Value<'a>, Faults> {
        let Value::Container(index) = target else { return Err(damaged()) };
        let depth = items.iter().filter_map(|&it| self.container(it)).map(|it| it.depth + 1).max();
        let container = &mut self.containers[index];
        container.items.extend(items);
        container.depth = container.depth.max(depth.unwrap_or(0));
        if container.depth < MOST_DEPTH { Ok(target) } else { Err(too_deep()) }
    }

    fn mention(&mut self, module: &[u8], name: &'a [u8]) -> Result<Value<'a>, Faults> {
        let [module_part, name_part] = [module, name].map(|part| &part[..part.len().min(80)]);
        let full_name = [module_part, b".", name_part].concat();
        let full_name = String::from_utf8_lossy(&full_name);
        if !self.names.contains(&&*full_name) {
            return fail(format!("refused {}, which no such save names", quoted(&full_name, 161)));
        }
        Ok(self.make(name))
    }
}
