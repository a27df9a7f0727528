//! Boards: a position alone, as programs write it or as people type it.
//!
//! The text flows one way. [`page`] cuts it into lines and words, [`columns`] and [`rows`] each give
//! the readings that fit, and [`choose`] takes one or refuses. No convention settles a doubt: only
//! what the text says of itself does, and whether play could [`reach`] a reading.

mod columns;
mod pack;
mod page;
mod reach;
mod rows;
mod words;

use page::{Kind, Line, Page};
use words::Word;

use super::Reading;
use super::cards::names;
use super::faults::{Faults, fail};
use super::text::MOST_CHARACTERS;
use crate::rules::{COLUMNS, CardSet, Position, Record, quoted};

const ON_ONE_LINE: &str = "ten columns on one line";
/// A text with more words than this where its cards should be is not worth laying out.
const MOST_WORDS: usize = 400;

/// What the lines of a board may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    /// Columns, or rows across the table.
    Either,
    /// Columns, as a program sends them, unless a line of numbers stands above them.
    Columns,
}

/// Ten columns of words, deepest first.
type Layout<'a> = [Vec<&'a Word>; COLUMNS];

/// What a page may mean when it is taken one way.
struct Readings<'a> {
    layouts: Vec<Layout<'a>>,
    /// What to say unless there is exactly one layout: the place, and how to settle it.
    fault: String,
    how: &'static str,
}

impl Readings<'_> {
    fn none(fault: String) -> Self {
        Self { layouts: Vec::new(), fault, how: "" }
    }
}

pub(super) fn read(text: &str, kind: Lines) -> Result<Reading, Faults> {
    let reading = |position, how| Reading { record: Record::new(position, None), how: Some(how) };
    if text.chars().count() > MOST_CHARACTERS {
        return fail("too large for a board: the limit is 100,000 characters");
    }
    if let Some(Ok(position)) = Some(text.trim()).filter(|it| !it.contains('\n')).map(str::parse) {
        return Ok(reading(position, ON_ONE_LINE));
    }
    let found = lay_out(&page::lines(text), kind);
    let (position, how) =
        found.map_err(|faults| pack::refuse_garbled(text).err().unwrap_or(faults))?;
    Ok(reading(position, how))
}

fn lay_out(lines: &[Line], kind: Lines) -> Result<(Position, &'static str), Faults> {
    let Some(page) = Page::of(lines) else { return won(lines) };
    let mut faults = pack::faults(&page, lines)?;
    if page.marked.iter().map(|line| line.words.len()).sum::<usize>() > MOST_WORDS {
        faults.extend(faults.is_empty().then(|| "there are too many marks for a board".into()));
        return Err(Faults::of(faults));
    }
    let Readings { layouts, fault, how } = choose(&page, kind);
    match &layouts[..] {
        [layout] if faults.is_empty() => {
            let columns = layout
                .each_ref()
                .map(|column| Vec::from_iter(column.iter().filter_map(|it| it.card)));
            return Position::from_columns(&columns)
                .map_or_else(fail, |position| Ok((position, how)));
        }
        [_] => {}
        // Rows that lack a card are bound to be ambiguous, which would be no news.
        _ if fault.contains("ambiguous")
            && !page.sizes().iter().sum::<usize>().is_multiple_of(13) => {}
        _ => faults.push(fault),
    }
    Err(Faults::of(faults))
}

/// A text without cards must say that all four suits are finished, or show ten empty columns.
fn won(lines: &[Line]) -> Result<(Position, &'static str), Faults> {
    let Some(first) = lines.iter().find(|line| !line.text.trim().is_empty()) else {
        return fail("the text is empty");
    };
    let faults = pack::of_headings(lines, CardSet::EMPTY);
    if !faults.is_empty() {
        return Err(Faults::of(faults));
    }
    let is_bars = lines.iter().any(|line| line.text.replace(' ', "") == "|".repeat(COLUMNS - 1));
    if !is_bars && pack::finished(lines).len() < 4 {
        return fail(format!(
            "line {}: expected 10 columns of cards, found {}. A column is written like this: \
             4C QH 10D AS",
            first.number,
            quoted(first.text.trim(), 40)
        ));
    }
    Ok((Position::from_columns_unchecked(Default::default()), "a game that is won"))
}

/// Columns or rows: by what the text says of itself, then by which fit, and then by reach.
fn choose<'a>(page: &Page<'a>, kind: Lines) -> Readings<'a> {
    if let [line] = page.marked[..]
        && line.text.contains('|')
    {
        return columns::on_one_line(line);
    }
    let (columns, sizes) = (columns::read(page, kind == Lines::Columns), page.sizes());
    if sizes.is_empty() {
        return columns;
    }
    let (rows, heading) = (rows::read(page), page.heading().map(|line| line.kind));
    let is_numbered = heading == Some(Kind::Numbers { first: 1 });
    let any_filled = |test: fn(&Line) -> bool| page.filled.iter().any(|line| test(line));
    let has_a_hole = rows.layouts.iter().any(rows::has_a_hole);
    let may_be_rows = rows::too_long(page).is_none();

    let skips_a_cell = |line: &Line| line.label.is_none() && line.text.starts_with('\t');
    let ends_in_a_mark = |line: &Line| {
        line.words.last_chunk().is_some_and(|[card, mark]| mark.is_gap && mark.start > card.end())
    };
    let says_rows = any_filled(|line| line.is_row)
        || heading == Some(Kind::RowsFollow)
        || is_numbered && (kind == Lines::Columns || has_a_hole)
        || is_numbered
            && any_filled(|line| line.is_column || line.words.iter().any(|it| it.is_gap))
        || rows.layouts.len() == 1
            && (rows::our_title(page).is_some() || any_filled(ends_in_a_mark))
        || has_a_hole && kind == Lines::Either && rows::separator(page).is_some();
    if says_rows {
        return rows;
    }
    let has_numbers =
        heading.is_some() || page.above.iter().any(|line| line.kind == Kind::NearlyNumbers);
    let shows_gaps = has_a_hole || has_wide_spaces(page) || any_filled(skips_a_cell);
    let looks_like_rows = has_numbers || shows_gaps;
    let says_columns = any_filled(|line| line.is_column)
        || kind == Lines::Columns && heading.is_none()
        || page.marked.len() > page.filled.len() && !looks_like_rows && !columns.layouts.is_empty()
        || sizes == reach::DEALT[0]
            && !(is_numbered || has_a_hole || columns.layouts.is_empty())
            && !rows.layouts.iter().any(reach::is_reachable);
    if says_columns {
        return columns;
    }

    if columns.layouts.is_empty() {
        let is_like_rows = looks_like_rows || sizes[0] == COLUMNS || rows.layouts.len() == 1;
        return match (is_like_rows, may_be_rows) {
            (true, true) => rows,
            (true, false) if page.marked.len() != COLUMNS => rows,
            (false, true) => Readings::none(
                columns.fault + ". If the lines are rows, write - for each gap in them",
            ),
            _ => columns,
        };
    }
    let columns_reach = columns.layouts.iter().any(reach::is_reachable);
    if !may_be_rows {
        return if is_numbered && !columns_reach { rows } else { columns };
    }
    let is_closed_up = rows.layouts.is_empty();
    let rows_reach = match is_closed_up {
        true => reach::are_reachable_as_rows(page),
        false => rows.layouts.iter().any(reach::is_reachable),
    };
    // Rows have no blank lines among them, and few around them, where columns may have many.
    let (among, [before, after]) =
        (page.body.len() - page.marked.len(), columns::blanks_around(page));
    let is_ten_lines = page.marked.len() == COLUMNS || before + page.body.len() + after == COLUMNS;
    let has_empty_columns =
        is_ten_lines && page.marked.len() < COLUMNS && (among > 1 || page.marked.len() < 7);
    let fills_ten_cells = !is_closed_up && rows::separator(page).is_some();
    match (columns_reach, rows_reach) {
        _ if has_empty_columns && is_closed_up && !looks_like_rows => columns,
        (false, _) | (_, true) if has_a_hole => rows,
        (true, false)
            if !(shows_gaps || is_numbered || fills_ten_cells && page.body.len() < COLUMNS) =>
        {
            columns
        }
        (false, true) if !is_closed_up => rows,
        (false, false) if is_numbered && !is_closed_up => rows,
        (false, false)
            if is_ten_lines && !looks_like_rows && sizes[0] != COLUMNS
                || page.marked.len() == COLUMNS && !looks_like_rows =>
        {
            columns
        }
        (false, _) if page.marked.len() < COLUMNS && sizes[0] == COLUMNS && is_closed_up => rows,
        _ if columns.layouts.len() > 1 && !looks_like_rows && sizes[0] != COLUMNS => columns,
        _ => Readings::none(format!(
            "{}: this is ambiguous: each line may be a column, or a row across the table. For \
             columns, start each line with ':', and write ':' alone for an empty one. For rows, \
             write the numbers 1 to 10 above them, and - for each gap",
            page.place
        )),
    }
}

/// Whether a line has a space that could hold a card, where others have a narrow one.
fn has_wide_spaces(page: &Page) -> bool {
    let spaces = |line: &Line| {
        Vec::from_iter(line.cards().windows(2).map(|it| it[1].start.saturating_sub(it[0].end())))
    };
    let narrowest = page.filled.iter().flat_map(|line| spaces(line)).min().unwrap_or(0);
    let margin = page.filled.iter().map(|line| line.cards()[0].start).min().unwrap_or(0);
    page.filled.iter().any(|line| {
        line.cards()[0].start >= margin + 3 || spaces(line).iter().any(|&it| it >= narrowest + 3)
    })
}

/// Freecell Solver's board. Where bare lines could be rows, each starts with `:`.
pub(super) fn write(position: &Position) -> String {
    let gone = Vec::from_iter(
        position.foundations().map(|it| format!(" {}-K", ["C", "D", "H", "S"][it as usize])),
    );
    let heading =
        if gone.is_empty() { String::new() } else { format!("Founds:{}\n", gone.concat()) };
    let text = |label: &str| {
        let line = |column: &[_]| {
            if column.is_empty() {
                ":\n".into()
            } else {
                format!("{label}{}\n", names(column.iter().copied()))
            }
        };
        heading.clone() + &position.columns().map(line).concat()
    };
    let reads_back =
        read(&text(""), Lines::Either).is_ok_and(|it| **it.record.position() == *position);
    text(if reads_back { "" } else { ": " })
}
