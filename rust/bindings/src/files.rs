//! Reading a game or a text, and writing a file so that a crash leaves the old one or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use simple_simon_core::formats::{self, Lines};

use crate::package::parse_error;
use crate::record::Record;

#[pyfunction]
#[pyo3(signature = (data, *, is_columns=false))]
pub fn read(data: &Bound<PyAny>, is_columns: bool) -> PyResult<(Record, Option<&'static str>)> {
    let (py, lines) = (data.py(), if is_columns { Lines::Columns } else { Lines::Either });
    let reading = if let Ok(text) = data.cast::<PyString>() {
        let text = text.to_string_lossy();
        py.detach(|| formats::read(&text, lines))
    } else if let Ok(bytes) = data.extract::<&[u8]>() {
        py.detach(|| formats::read_bytes(bytes, lines))
    } else {
        let given = data.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "expected a text, not {given}; load reads a file"
        )));
    };
    reading.map(|reading| (reading.record.into(), reading.how)).map_err(parse_error)
}

#[pyfunction]
pub fn decode(data: &[u8]) -> PyResult<String> {
    Ok(formats::as_seen(&formats::decode(data).map_err(parse_error)?).into_owned())
}

#[pyfunction]
pub fn as_seen(text: &str) -> String {
    formats::as_seen(text).into_owned()
}

/// Python knows Windows' code pages by other names.
#[pyfunction]
pub fn encoding_of(start: &[u8]) -> String {
    let marked = encoding_rs::Encoding::for_bom(start).map(|found| found.0);
    marked.unwrap_or(formats::encoding_of(start, false)).name().replace("windows-", "cp")
}

#[pyfunction]
pub fn write_file(path: &Bound<PyAny>, data: &[u8]) -> PyResult<()> {
    let target: PathBuf = path.extract()?;
    path.py().detach(|| replace(&target, data)).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" (os error").next().unwrap_or_default().to_owned();
        let (number, name) = (error.raw_os_error(), target.into_os_string());
        match cfg!(windows) {
            true => PyOSError::new_err((number, cause, name, number)),
            false => PyOSError::new_err((number, cause, name)),
        }
    })
}

/// Keeps the file's permissions and any link that leads to it, and refuses what `open` would.
fn replace(path: &Path, data: &[u8]) -> io::Result<()> {
    let permissions = match File::options().write(true).open(path) {
        Ok(mut old) => match old.metadata() {
            Ok(found) if found.is_file() => Some(found.permissions()),
            Err(error) if !cfg!(windows) => return Err(error),
            // A pipe or a device must not be replaced. Windows has no metadata for `NUL`.
            _ => return old.write_all(data),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target = target.parent().unwrap_or(&target).join(link);
    }
    let mut names = tempfile::Builder::new();
    let names = names.prefix(".").rand_bytes(16).suffix(".tmp");
    let temporary = names.make_in(target.parent().unwrap_or(&target), |it| File::create_new(it))?;
    permissions.map_or(Ok(()), |old| temporary.as_file().set_permissions(old))?;
    temporary.as_file().write_all(data)?;
    temporary.as_file().sync_all()?;
    temporary.persist(target).map(drop).map_err(|failure| failure.error)
}
