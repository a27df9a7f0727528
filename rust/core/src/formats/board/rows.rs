//! The readings of a page whose lines are rows across the table.
//!
//! A row with fewer than ten cards must show where its gaps are: by marks or empty cells, or by
//! alignment. Otherwise it may be *closed up*, with its cards slid left, and has no one reading.

use super::page::{Kind, Line, Page};
use super::words::Word;
use super::{Layout, Readings, reach};
use crate::formats::text::pattern;
use crate::rules::{COLUMNS, Deal};

const ADVICE: &str = "Write - for each gap, so that every row has ten places";

/// For each row, the column of each of its cards.
type Places = Vec<Vec<usize>>;

pub(super) fn read<'a>(page: &Page<'a>) -> Readings<'a> {
    if let Some(fault) = contradiction(page) {
        return Readings::none(fault);
    }
    let separator = separator(page);
    let is_punctuated =
        page.filled.iter().any(|row| row.text.trim_matches([' ', ',', ';']).contains([',', ';']));
    let mut options = if separator.is_some() || is_punctuated { Vec::new() } else { aligned(page) };
    let counted = counted(page, separator);
    options.extend(counted.iter().filter(|it| it.len() == page.filled.len()).cloned());
    if options.is_empty() {
        options.extend(Some(slid(page, Vec::new(), true)).filter(|it| is_our_table(page, it)));
    }

    let stacked = Vec::from_iter(options.iter().map(|places| stack(page, places)));
    let mut layouts = Vec::from_iter(stacked.iter().flatten().cloned());
    layouts.dedup();
    // Nothing shows the empty columns of a narrow table that has no gaps: its marks may be bullets.
    let width = separator
        .map_or(page.filled[0].words.len(), |it| page.filled[0].text.matches(it).count() + 1);
    layouts.retain(|it| {
        page.heading().is_some()
            || width >= COLUMNS
            || !it[COLUMNS - 1].is_empty()
            || has_a_hole(it)
    });
    let fault = match stacked.first() {
        _ if layouts.len() > 1 => ambiguity(page, &layouts),
        Some(Err(fault)) => fault.clone(),
        _ => too_long(page).unwrap_or_else(|| {
            let certain = counted.into_iter().next().filter(|it| it.len() < page.filled.len());
            let ends = [true, false]
                .map(|left| stack(page, &slid(page, certain.clone().unwrap_or_default(), left)));
            ambiguity(page, &Vec::from_iter(ends.into_iter().flatten()))
        }),
    };
    Readings { layouts, fault, how: "rows across the table" }
}

/// Whether some column is taller than the one before it, not counting empty ones on the left.
pub(super) fn has_a_hole(layout: &Layout) -> bool {
    !layout.iter().map(Vec::len).skip_while(|&height| height == 0).is_sorted_by(|a, b| a >= b)
}

/// Names the first row that has more cards than the one above it.
pub(super) fn too_long(page: &Page) -> Option<String> {
    let sizes = page.sizes();
    let mut rows = page.filled.iter().zip(&sizes).zip([COLUMNS].iter().chain(&sizes));
    let ((row, size), room) = rows.find(|((_, size), room)| size > room)?;
    Some(format!("line {}: this row has {size} cards, and room for {room}", row.number))
}

/// The character that gives each card a cell of its own, if one does.
pub(super) fn separator(page: &Page) -> Option<char> {
    ['|', ';', ',', '\t'].into_iter().find(|&sign| {
        let separates = |row: &&Line| {
            row.words.is_sorted_by(|a, b| row.cell_of(a, sign) < row.cell_of(b, sign))
        };
        page.filled.iter().any(|row| row.text.contains(sign)) && page.filled.iter().all(separates)
    })
}

/// What follows the title, if the page has one as `show` prints it, above the columns' numbers.
pub(super) fn our_title<'a>(page: &Page<'a>) -> Option<&'a str> {
    let title = pattern!(r"^\s*(?:Position|Deal (\S+))(?: after [\d,]+ moves?)?\s*$");
    let found = page.above.iter().find_map(|line| title.captures(&line.text))?;
    let is_numbered = page.heading()?.kind == Kind::Numbers { first: 1 };
    is_numbered.then(|| found.get(1).map_or("", |id| id.as_str()))
}

/// Whether this is `show`'s table, which has lost its spacing as it does in a chat.
///
/// `show` marks every gap that comes before a card, so its short rows start at the left. In case
/// the marks were lost too, play from the deal in its title must be able to lead there.
fn is_our_table(page: &Page, places: &Places) -> bool {
    let deal = our_title(page).and_then(|id| id.parse::<Deal>().ok());
    let is_plain = page.filled.iter().all(|row| row.words.iter().all(|word| !word.is_gap));
    deal.zip(stack(page, places).ok())
        .is_some_and(|(deal, it)| is_plain && reach::is_from(&it, &deal.position()))
}

/// Why the labels and the number lines cannot all be right about rows.
fn contradiction(page: &Page) -> Option<String> {
    if let Some(Line { number, .. }) = page.filled.iter().find(|line| line.is_column) {
        return Some(format!(
            "line {number}: this is marked as a column, but stands among rows. In a row, write - \
             for a gap; above columns, leave out the numbers"
        ));
    }
    for line in page.above.iter().filter(|line| line.kind == Kind::NearlyNumbers) {
        let mut order = Vec::from_iter(
            pattern!(r"\d+").find_iter(&line.text).flat_map(|it| it.as_str().parse::<u8>()),
        );
        order.sort();
        if order.into_iter().eq(1..=10) {
            return Some(format!("line {}: the columns are not numbered in order", line.number));
        }
    }
    let is_in_order = page.filled.iter().filter_map(|line| line.label).is_sorted();
    (!is_in_order).then(|| format!("{}: the lines are not numbered in order", page.place))
}

/// The places by marks or cells, as far down as they are certain: once for each cell that may be
/// the first column's, as a table may have a border, labels or a margin.
fn counted(page: &Page, separator: Option<char>) -> Vec<Places> {
    let rows = &page.filled;
    let slot =
        |row: &Line, index: usize| separator.map_or(index, |it| row.cell_of(&row.words[index], it));
    let slots = |row: &Line| {
        Vec::from_iter((0..row.words.len()).filter(|&i| !row.words[i].is_gap).map(|i| slot(row, i)))
    };
    let width =
        |row: &Line| separator.map_or(row.words.len(), |it| row.text.matches(it).count() + 1);
    let ends_empty = |row: &Line| {
        separator.is_some_and(|it| row.text.trim_end_matches([' ', '"', '\'']).ends_with(it))
    };
    let has_empty_cell = |row: &Line| {
        separator
            .is_some_and(|it| row.text.replace([' ', '"', '\''], "").contains(&format!("{it}{it}")))
    };

    // Someone who shows a gap below the first row shows them all, and may stop at the last card.
    // But empty cells are invisible, so they vanish when spacing is squeezed, or leave one behind.
    let is_marked =
        rows[1..].iter().any(|row| row.words.windows(2).any(|it| it[0].is_gap && !it[1].is_gap));
    let first = rows.iter().map(|row| slots(row)[0]).min().unwrap_or(0);
    let skips_cells = separator.is_some()
        && rows.iter().any(|row| !(first..).zip(slots(row)).all(|(a, b)| a == b));
    let is_full = separator.is_some() && rows.iter().all(|row| width(row) >= COLUMNS);
    let is_trimmed = !rows.iter().any(|row| ends_empty(row));
    let has_lost_cells = separator.is_some()
        && rows.windows(2).any(|it| width(it[1]) >= COLUMNS.max(width(it[0]) + 1));

    let (top, heading) = (rows[0], page.heading().zip(separator));
    let (left, right) = (slot(top, 0), slot(top, top.words.len() - 1));
    let starts = match heading
        .filter(|(line, it)| line.words.len() == COLUMNS && line.text.matches(*it).count() >= 9)
    {
        _ if has_lost_cells => Vec::new(),
        Some((numbers, separator)) => vec![numbers.cell_of(&numbers.words[0], separator)],
        None if separator == Some('|')
            && width(top) >= COLUMNS + 2
            && left > 0
            && right + 1 < width(top) =>
        {
            vec![width(top) - COLUMNS - 1]
        }
        None if top.label.is_some() && left > 0 && width(top) == COLUMNS + 1 => vec![1],
        None if separator.is_none() || width(top) <= COLUMNS => vec![0],
        None => {
            Vec::from_iter((right + 1).saturating_sub(COLUMNS)..=left.min(width(top) - COLUMNS))
        }
    };
    let from = |start: usize| {
        let mut places = Places::new();
        for row in rows {
            let above = places.last().cloned().unwrap_or_else(|| Vec::from_iter(0..COLUMNS));
            let is_whole =
                is_marked || is_full || skips_cells && (has_empty_cell(row) || is_trimmed);
            let width = width(row) - usize::from(ends_empty(row) && !has_empty_cell(row));
            if is_whole || width.saturating_sub(start) > above[above.len() - 1] {
                places.push(slots(row).iter().map(|slot| slot.wrapping_sub(start)).collect());
            } else if row.cards().len() == above.len() {
                places.push(above);
            } else {
                break;
            }
        }
        places
    };
    starts.into_iter().map(from).collect()
}

/// The places if the words stand under one another, flush left or flush right.
///
/// With even spacing, any closed-up rows would pass for aligned. So the spacing must leave a gap
/// below the first row, or else be padded out to stand under the columns' numbers.
fn aligned(page: &Page) -> Vec<Places> {
    let rows = &page.filled;
    // Lines that were trimmed have moved, unless they were all flush left.
    let is_indented = rows.iter().chain(&page.heading()).any(|line| line.text.starts_with(' '));
    let fit = |anchors: &[usize], edge| {
        rows.iter().map(|row| under(row, anchors, edge, is_indented)).collect::<Option<Places>>()
    };
    let leaves_a_gap = |it: &Places| it[1..].iter().any(|row| !it[0].starts_with(row));
    let edges = &[|word: &Word| word.start, Word::end][..=usize::from(is_indented)];
    let (mut headed, mut free) = (Vec::new(), Vec::new());
    for &edge in edges {
        let numbers = page.heading().filter(|line| line.words.len() == COLUMNS);
        headed.extend(numbers.and_then(|it| fit(&Vec::from_iter(it.words.iter().map(edge)), edge)));
        let top = Vec::from_iter(rows[0].words.iter().map(edge));
        free.extend(grids(&top, rows[0].words[0].start).iter().filter_map(|it| fit(it, edge)));
    }
    let is_printed =
        our_title(page).is_some() || page.heading().is_some_and(|it| it.kind == Kind::RowsFollow);
    let shows_spacing =
        page.heading().filter(|_| is_printed && rows[0].words.len() == 1).unwrap_or(rows[0]);
    let is_padded = !headed.is_empty() && shows_spacing.text.trim().contains("  ");
    let mut options = if headed.is_empty() { free } else { headed };
    options.retain(|it| is_padded || leaves_a_gap(it));
    options
}

/// Where the ten columns may stand, if the first row's words stand at `top`, after a `margin`.
fn grids(top: &[usize], margin: usize) -> Vec<Vec<usize>> {
    if top.len() == COLUMNS {
        return vec![top.to_vec()];
    }
    // Any even spacing may be the table's, and the margin may hold empty columns or not.
    let pitches =
        (2..=40).filter(|pitch| top.iter().all(|edge| (edge - top[0]).is_multiple_of(*pitch)));
    let shifted = pitches.flat_map(|pitch| {
        (0..=(margin / pitch).min(COLUMNS)).map(move |shift| (top[0] - shift * pitch, pitch))
    });
    shifted
        .map(|(first, pitch)| Vec::from_iter((0..COLUMNS).map(|column| first + column * pitch)))
        .collect()
}

/// The column of each card of `row`, if its words stand at the `anchors`, with room for each gap.
fn under(
    row: &Line,
    anchors: &[usize],
    edge: fn(&Word) -> usize,
    may_be_centred: bool,
) -> Option<Vec<usize>> {
    let pitch = anchors.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).min()?;
    let slack = usize::from(pitch > 3 && may_be_centred);
    let (mut places, mut next, mut end) = (Vec::new(), 0, 0);
    for word in &row.words {
        let column = anchors.iter().position(|anchor| anchor.abs_diff(edge(word)) <= slack)?;
        let room = column.checked_sub(next)? * pitch;
        if word.end() - word.start >= pitch + slack || word.start.saturating_sub(end) < room {
            return None;
        }
        (next, end) = (column + 1, word.end());
        places.extend((!word.is_gap).then_some(column));
    }
    Some(places)
}

/// The `certain` places, and then those of closed-up rows with their cards furthest to one side.
fn slid(page: &Page, mut certain: Places, is_left: bool) -> Places {
    for size in page.sizes().into_iter().skip(certain.len()) {
        let above = certain.last().cloned().unwrap_or_else(|| Vec::from_iter(0..COLUMNS));
        let skipped = if is_left { 0 } else { above.len().saturating_sub(size) };
        certain.push(above.into_iter().skip(skipped).chain(COLUMNS..).take(size).collect());
    }
    certain
}

/// The layout, or why the cards cannot lie so.
fn stack<'a>(page: &Page<'a>, places: &Places) -> Result<Layout<'a>, String> {
    let mut layout = Layout::default();
    for (depth, (row, columns)) in page.filled.iter().zip(places).enumerate() {
        for (word, &index) in row.cards().into_iter().zip(columns) {
            let fault = match layout.get_mut(index) {
                None => "stands outside the 10 columns".into(),
                Some(column) if column.len() != depth => {
                    format!("has a gap above it in column {}", index + 1)
                }
                Some(column) => {
                    column.push(word);
                    continue;
                }
            };
            return Err(format!("line {}: {:.20} {fault}", row.number, word.text));
        }
    }
    Ok(layout)
}

/// Names a card that two of the `layouts` have in different columns.
fn ambiguity(page: &Page, layouts: &[Layout]) -> String {
    for word in page.filled.iter().flat_map(|row| row.cards().into_iter().rev()) {
        let columns =
            layouts.iter().filter_map(|it| it.iter().position(|column| column.contains(&word)));
        if let (Some(one), Some(other)) = (columns.clone().min(), columns.max())
            && one != other
        {
            let choice = format!(
                "{:.20} may be in column {} or in column {}",
                word.text,
                one + 1,
                other + 1
            );
            return format!("line {}: the short rows are ambiguous: {choice}. {ADVICE}", word.line);
        }
    }
    format!("line {}: these rows do not line up. {ADVICE}", page.filled[0].number)
}
