//! Whether play from a deal could lead to a layout.
//!
//! No move pins a card, so each pinned card lies within the height that its column was dealt. A
//! layout that fails this is reached from no deal, and a wrong reading seldom passes it.

use super::Layout;
use super::page::Page;
use super::words::Word;
use crate::rules::{COLUMNS, Position};

/// The heights of a fresh deal. Some apps have the tall columns on the right.
pub(super) const DEALT: [[usize; COLUMNS]; 2] =
    [[8, 8, 8, 7, 6, 5, 4, 3, 2, 1], [1, 2, 3, 4, 5, 6, 7, 8, 8, 8]];

/// A word that is no card is a fault already, and counts for nothing here.
fn is_pinned(under: &Word, word: &Word) -> bool {
    under.card.zip(word.card).is_some_and(|(under, card)| under.rank() != card.rank() + 1)
}

pub(super) fn is_reachable(layout: &Layout) -> bool {
    let fits = |column: &[&Word], height: usize| {
        !column.windows(2).skip(height - 1).any(|it| is_pinned(it[0], it[1]))
    };
    DEALT
        .iter()
        .any(|heights| layout.iter().zip(heights).all(|(column, &height)| fits(column, height)))
}

/// Whether each pinned card lies just as it does in the `deal`.
pub(super) fn is_from(layout: &Layout, deal: &Position) -> bool {
    layout.iter().zip(deal.columns()).all(|(column, dealt)| {
        let is_as_dealt = |depth: usize| {
            column[..=depth].iter().map(|it| it.card).eq(dealt
                .iter()
                .take(depth + 1)
                .copied()
                .map(Some))
        };
        (1..column.len())
            .all(|depth| !is_pinned(column[depth - 1], column[depth]) || is_as_dealt(depth))
    })
}

/// Whether the lines, as rows with gaps put anywhere among their cards, make a reachable layout.
pub(super) fn are_reachable_as_rows(page: &Page) -> bool {
    let rows = Vec::from_iter(page.filled.iter().map(|line| line.cards()));
    let columns_of = |set: usize| (0..COLUMNS).filter(move |column| set >> column & 1 == 1);
    DEALT.iter().any(|heights| {
        // The sets of columns that the latest row can lie in.
        let mut sets = vec![(1 << COLUMNS) - 1];
        for (depth, row) in rows.iter().enumerate() {
            let lies_on = |set: usize, above: usize| {
                set & !above == 0
                    && columns_of(set).zip(row).all(|(column, word)| {
                        let under = (above & ((1 << column) - 1)).count_ones() as usize;
                        depth < heights[column] || !is_pinned(rows[depth - 1][under], word)
                    })
            };
            let of_its_size =
                (0..1usize << COLUMNS).filter(|set| set.count_ones() as usize == row.len());
            sets =
                of_its_size.filter(|&set| sets.iter().any(|&above| lies_on(set, above))).collect();
        }
        !sets.is_empty()
    })
}
