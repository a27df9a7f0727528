//! The readings of a page whose lines are columns.

use super::page::{Kind, Line, Page};
use super::{Layout, Readings};
use crate::rules::COLUMNS;
use crate::text::listed;

const ADVICE: &str = "Write ':' for an empty column";

/// If the page `is_a_programs`, it may mix marks and blank lines for its empty columns.
pub(super) fn read<'a>(page: &Page<'a>, is_a_programs: bool) -> Readings<'a> {
    let (marked, place) = (&page.marked, &page.place);
    if let Some(line) = with_an_inner_gap(marked) {
        return Readings::none(format!("line {}: a column cannot have a gap in it", line.number));
    }
    let [mut before, mut after] = blanks_around(page);
    if marked
        .iter()
        .any(|line| line.is_column && line.text.starts_with(' ') || line.cards().is_empty())
        && !is_a_programs
    {
        let has_spare_lines = before + page.body.len() + after > COLUMNS;
        if page.filled.len() < marked.len()
            && marked.len() < COLUMNS
            && COLUMNS <= page.body.len()
            && has_spare_lines
        {
            return Readings::none(format!(
                "{place}: the blank lines are ambiguous: some empty columns are marked, and others \
                 would have to be blank. Write ':' for each"
            ));
        }
        (before, after) = (0, 0); // Whoever marks columns does not also leave them to spare lines.
    }
    let offsets = (0..).zip(&page.body).filter(|(_, line)| line.kind != Kind::Blank).map(|it| it.0);
    let mut options = places(&Vec::from_iter(offsets), before, after);
    if options.is_empty() {
        let found =
            if marked.len() > COLUMNS { marked.len() } else { before + page.body.len() + after };
        let advice = if found < COLUMNS { format!(". {ADVICE}") } else { String::new() };
        return Readings::none(format!(
            "{place}: expected 10 columns, one to a line, found {found}{advice}"
        ));
    }
    options.sort();
    options.dedup();
    options.retain(|places| fits_labels(places, marked));
    let layout = |places: &Vec<usize>| {
        std::array::from_fn(|column| {
            places.iter().position(|&it| it == column).map_or(vec![], |it| marked[it].cards())
        })
    };
    let layouts = Vec::from_iter(options.iter().map(layout));
    let fault = match &layouts[..] {
        [one, other, ..] => {
            let (one, other) = (empty_columns(one), empty_columns(other));
            format!("{place}: the blank lines can be read in two ways: {one}, or {other}. {ADVICE}")
        }
        _ => format!("{place}: the columns are not numbered in order"),
    };
    Readings { layouts, fault, how: "a column to a line" }
}

/// The ten columns of a line that has `|` between them, and perhaps around them.
pub(super) fn on_one_line(line: &Line) -> Readings<'_> {
    let mut cells = vec![Vec::new(); line.text.matches('|').count() + 1];
    line.cards().into_iter().for_each(|word| cells[line.cell_of(word, '|')].push(word));
    if cells.len() == COLUMNS + 2 && cells[0].is_empty() && cells[COLUMNS + 1].is_empty() {
        cells = cells[1..=COLUMNS].to_vec();
    }
    let fault = format!(
        "line {}: expected 10 columns with | between them, found {}",
        line.number,
        cells.len()
    );
    Readings { layouts: cells.try_into().into_iter().collect(), fault, how: super::ON_ONE_LINE }
}

/// How many blank lines lie just above the cards, and just below them.
pub(super) fn blanks_around(page: &Page) -> [usize; 2] {
    let is_blank = |line: &&Line| line.kind == Kind::Blank;
    [
        page.above.iter().rev().take_while(is_blank).count(),
        page.below.iter().take_while(is_blank).count(),
    ]
}

/// The first line with a mark between two cards, unless all have one, as in `4C - QH - 3C`.
fn with_an_inner_gap<'a>(lines: &[&'a Line]) -> Option<&'a Line> {
    let indices = |line: &Line| {
        Vec::from_iter((0..).zip(&line.words).filter(|it| !it.1.is_gap).map(|it| it.0))
    };
    let is_punctuated =
        lines.iter().all(|line| (0usize..).step_by(2).zip(indices(line)).all(|(a, b)| a == b));
    let has_gap = |line: &&Line| indices(line).windows(2).any(|pair| pair[1] - pair[0] > 1);
    lines.iter().copied().find(has_gap).filter(|_| !is_punctuated)
}

/// Each way to give the lines at these `offsets` their columns, if a blank line is an empty column.
///
/// `before` and `after` count the blank lines around them. Where there are more blank lines than
/// empty columns, some of them mean nothing.
fn places(offsets: &[usize], before: usize, after: usize) -> Vec<Vec<usize>> {
    let last = offsets[offsets.len() - 1];
    if offsets.len() >= COLUMNS {
        return Vec::from_iter((offsets.len() == COLUMNS).then(|| Vec::from_iter(0..COLUMNS)));
    }
    let is_double_spaced = before + last + after >= COLUMNS && offsets.iter().all(|it| it % 2 == 0);
    let mut options = Vec::new();
    for spacing in 1..=1 + usize::from(is_double_spaced) {
        let spare = COLUMNS.checked_sub(last / spacing + 1);
        let shifts = spare
            .into_iter()
            .flat_map(|spare| spare.saturating_sub(after / spacing)..=spare.min(before / spacing));
        options.extend(
            shifts.map(|shift| Vec::from_iter(offsets.iter().map(|it| shift + it / spacing))),
        );
    }
    if options.is_empty() && last >= COLUMNS {
        // The first blank lines are the columns, or else the last ones are.
        let spare = COLUMNS - offsets.len();
        let first = (0..).zip(offsets).map(|(nth, &offset)| offset.min(nth + spare));
        let from_the_end = (0..)
            .zip(offsets)
            .map(|(nth, &offset)| (offset + COLUMNS - 1).saturating_sub(last).max(nth));
        options = vec![first.collect(), from_the_end.collect()];
    }
    options
}

/// Numbers in front of the lines must count them, unless they repeat, as a list's may.
fn fits_labels(places: &[usize], lines: &[&Line]) -> bool {
    let labels = Vec::from_iter(
        lines.iter().zip(places).filter_map(|(line, place)| Some((line.label?, place))),
    );
    let shift = |&(label, place): &(usize, &usize)| (label + COLUMNS - place) % COLUMNS;
    labels.iter().all(|it| it.0 == labels[0].0)
        || labels.iter().all(|it| shift(it) == shift(&labels[0]))
}

fn empty_columns(layout: &Layout) -> String {
    let empty =
        (1..).zip(layout).filter(|(_, column)| column.is_empty()).map(|it| it.0.to_string());
    match Vec::from_iter(empty) {
        empty if empty.len() == 1 => format!("column {} is empty", empty[0]),
        empty => format!("columns {} are empty", listed(empty, "and")),
    }
}
