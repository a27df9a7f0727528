//! The table as text, with its columns running down the page.

use super::english::face;
use super::game::title;
use crate::rules::{COLUMNS, Card, CardSet, KING, Record, Suit};

/// The title, the foundations and the columns, with the `marked` cards in brackets.
///
/// With `color`, the red suits get a terminal's code. The black ones keep the terminal's own
/// colour, which suits light and dark alike.
pub fn table(record: &Record, marked: CardSet, color: bool) -> String {
    let cell = |card: Option<&Card>| {
        // The dot keeps a card in its column wherever the text's spacing is lost.
        let Some(&card) = card else { return "   . ".into() };
        let is_red = color && matches!(card.suit(), Suit::Diamonds | Suit::Hearts);
        let (red, plain) = if is_red { ("\x1b[31m", "\x1b[0m") } else { ("", "") };
        match marked.contains(card) {
            true => format!("{red}{:>5}{plain}", format!("[{}]", face(card))),
            false => format!(" {red}{:>3}{plain} ", face(card)),
        }
    };
    let (columns, mut lines) = (record.position().columns(), vec![title(record)]);
    let kings = record.position().foundations().filter_map(|suit| Card::new(KING, suit));
    let kings = Vec::from_iter(kings.map(face));
    lines.extend((!kings.is_empty()).then(|| format!("Foundations: {}", kings.join(" "))));

    let numbers = String::from_iter((1..=COLUMNS).map(|number| format!("{number:4} ")));
    let height = columns.iter().map(|column| column.len()).max().unwrap_or(0);
    let rows = (0..height).map(|depth| columns.map(|column| cell(column.get(depth))).concat());
    for row in [numbers].into_iter().chain(rows) {
        lines.push(row[usize::from(marked.is_empty())..].trim_end_matches(['.', ' ']).into());
    }
    lines.join("\n")
}

/// `text` with letters for its suit symbols and hyphens for its dashes.
pub fn in_ascii(text: &str) -> String {
    let plain = |sign| "♣♦♥♠♧♢♡♤–".chars().zip("CDHSCDHS-".chars()).find(|it| it.0 == sign);
    text.chars().map(|sign| plain(sign).map_or(sign, |it| it.1)).collect()
}
