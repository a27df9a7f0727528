//! What is wrong with a board's cards, wherever they lie.

use super::page::{Kind, Line, Page};
use super::words::{Word, glyph};
use crate::formats::cards::{SUIT_NAMES, absent, missing, refuse_other_games, spelling};
use crate::formats::faults::{Faults, fail};
use crate::formats::text::pattern;
use crate::rules::{Card, CardSet, KING, quoted};

/// Every fault of the cards, and of what the headings say about them.
pub(super) fn faults(page: &Page, lines: &[Line]) -> Result<Vec<String>, Faults> {
    let words = Vec::from_iter(page.marked.iter().flat_map(|line| line.cards()));
    refuse_other_games(words.iter().filter_map(|word| word.card))?;
    let (mut faults, mut homes) = (Vec::new(), [None; 64]);
    for Word { text, line, card, .. } in &words {
        match card.map(|card| &mut homes[card.index()]) {
            None => faults.push(format!("line {line}: unknown card {}", quoted(text, 20))),
            Some(Some(first)) => faults.push(format!(
                "line {line}: duplicate card {text:.30}, which is also on line {first}"
            )),
            Some(home) => *home = Some(line),
        }
    }
    let cards = CardSet::from_iter(words.iter().filter_map(|word| word.card));
    let mut titles = page.above.iter().chain(page.below).filter(|line| line.kind == Kind::Text);
    let title = titles.find(|line| line.words.iter().any(Word::is_like_a_card));
    let note = title
        .map(|it| format!(" (line {}, {}, is not cards)", it.number, quoted(it.text.trim(), 40)));
    faults.extend(
        missing(absent(cards))
            .map(|it| format!("{}: {it}{}", page.place, note.unwrap_or_default())),
    );
    faults.extend(of_headings(lines, cards));
    faults
        .extend(spelling(words.iter().filter(|word| word.card.is_none()).map(|word| &*word.text)));
    Ok(faults)
}

/// Refuses a text in which ranks are followed by what suit symbols become in a wrong encoding.
pub(super) fn refuse_garbled(text: &str) -> Result<(), Faults> {
    let garbled = pattern!(r"(?i)(?:^|[\s,;|])((?:10|[2-9ATJQK])(?:\?|[^\x00-\x7f♠-♧–—”’]+))");
    match garbled.captures_iter(text).nth(11) {
        None => Ok(()),
        Some(found) => fail(format!(
            "the suit symbols were garbled on the way here, as in {}. A shell's > can do that. Use \
             the letters C, D, H and S, which 'show --format fc-solve' writes",
            quoted(&found[1], 20)
        )),
    }
}

/// The kings of the suits that a line such as `Founds: H-K` calls finished.
pub(super) fn finished(lines: &[Line]) -> CardSet {
    let entries =
        lines.iter().filter(|line| line.kind == Kind::Foundations).flat_map(|line| &line.words);
    entries.filter_map(foundation).filter(|entry| entry.1).map(|entry| entry.0).collect()
}

pub(super) fn of_headings(lines: &[Line], on_the_table: CardSet) -> Vec<String> {
    let mut faults = Vec::new();
    for line in lines.iter().filter(|line| matches!(line.kind, Kind::Foundations | Kind::Freecells))
    {
        let is_nothing = pattern!(r"(?i)^(?:[-.·–—_]{1,2}|\(?(?:empty|none)\)?)$");
        for word in line.cards().into_iter().filter(|word| !is_nothing.is_match(&word.text)) {
            let fault = match foundation(word) {
                _ if line.kind == Kind::Freecells => "Simple Simon has no free cells".into(),
                None => format!(
                    "{} is neither a finished suit (H-K) nor none (H-0); only whole suits go to \
                     the foundation",
                    quoted(&word.text, 20)
                ),
                Some((king, is_finished)) => {
                    let suit = king.suit() as u8;
                    let state = match (is_finished, on_the_table.intersects(CardSet::of_suit(suit)))
                    {
                        (true, true) => "finished, but their cards are on the table",
                        (false, false) => "missing cards",
                        _ => continue,
                    };
                    format!("the {} are {state}", SUIT_NAMES[usize::from(suit)])
                }
            };
            faults.push(format!("line {}: {fault}", line.number));
        }
    }
    faults.dedup();
    faults
}

/// The king of the suit that an entry such as `H-K`, `H-0` or `K♥` names, and whether it is up.
fn foundation(word: &Word) -> Option<(Card, bool)> {
    let Some(found) = pattern!("(?i)^([CDHS♠-♧])-?([0K])$").captures(&word.text) else {
        let card = glyph(&word.text).or(word.text.replace(' ', "").parse().ok());
        return card.filter(|card| card.rank() == KING).zip(Some(true));
    };
    format!("K{}", &found[1]).parse().ok().zip(Some(&found[2] != "0"))
}
