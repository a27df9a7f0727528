//! The words of a typed line: cards in every spelling, marks for gaps, and anything else.

use crate::formats::cards::{RANK_NAMES, SUIT_NAMES};
use crate::formats::text::pattern;
use crate::rules::{Card, KING, Suit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub text: String,
    /// Its line's number, and how many characters come before it there.
    pub line: usize,
    pub start: usize,
    pub card: Option<Card>,
    /// Whether it is a mark, such as `-`, for a place that has no card.
    pub is_gap: bool,
}

impl Word {
    pub fn new(text: &str, line: usize, start: usize, card: Option<Card>) -> Self {
        Self { text: text.into(), line, start, card, is_gap: false }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.chars().count()
    }

    pub fn is_like_a_card(&self) -> bool {
        self.card.is_some()
            || pattern!(
                r"(?i)^(?:\d\d?[a-z]|[atjqk][a-z]|[a-z][cdhs]|[cdhs]\d\d?|\S\S? ?[♠-♧]|[🂠-🃿])$"
            )
            .is_match(&self.text)
    }
}

/// The words of `text`, which is line number `line`.
pub(super) fn split(text: &str, line: usize) -> Vec<Word> {
    let pattern = pattern!(&r#"(?i)
        (?<spelled>RANK(?:[ _-]+of)?[ _-]*SUIT\b|RANK(?: of)? ?[♠-♧]|[♠-♧] ?(?:10|[2-9atjqk])|SUIT RANK\b)
        |[🂠-🃿]
        |(?<gap>\[ ?\]|\( ?\)|:|[-.·–—_*•]+|(?:empty|none|n/a)\b)
        |[^-.·–—_♠-♧🂠-🃿\s,;|:/"'“”‘’`\[\]()]+(?: ?[♠-♧])?|[♠-♧]"#
        .replace("\n        ", "")
        .replace("RANK", &format!("(?:10|[2-9atjqk]|{})", RANK_NAMES.join("|")))
        .replace("SUIT", "(?:club|diamond|heart|spade)s?"));
    let (mut words, mut start, mut counted) = (Vec::new(), 0, 0);
    for found in pattern.captures_iter(text) {
        let Some(whole) = found.get(0) else { continue };
        start +=
            text[std::mem::replace(&mut counted, whole.start())..whole.start()].chars().count();
        let word = Word::new(whole.as_str(), line, start, whole.as_str().parse().ok());
        match glyph(&word.text) {
            _ if word.card.is_some() => words.push(word),
            card @ Some(_) => words.push(Word { card, ..word }),
            _ if found.name("gap").is_some() => words.push(Word { is_gap: true, ..word }),
            _ if found.name("spelled").is_some() => {
                words.push(Word { card: spelled(&word.text), ..word })
            }
            _ if word.text.eq_ignore_ascii_case("and") => {}
            _ => words.extend(run_together(word)),
        }
    }
    words
}

/// Unicode's playing cards come in blocks of sixteen, with a knight between the jack and the queen.
pub(super) fn glyph(text: &str) -> Option<Card> {
    let index = u32::from(text.parse::<char>().ok()?).checked_sub(0x1F0A0)? as usize;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(index / 16)?;
    let place = index as u8 % 16;
    Card::new(place - u8::from(place > 12), suit).filter(|_| place != 12)
}

/// The card in `ten of hearts`, `10 ♥` or `♥10`.
fn spelled(text: &str) -> Option<Card> {
    let mut text = text.to_lowercase();
    for (name, letter) in RANK_NAMES.iter().zip("A23456789TJQK".chars()) {
        text = text.replace(name, &letter.to_string());
    }
    for (name, letter) in SUIT_NAMES.iter().zip(["C", "D", "H", "S"]) {
        text = text.replace(name, letter).replace(name.trim_end_matches('s'), letter);
    }
    either_way_round(&text.replace("of", "").replace([' ', '_', '-'], ""))
}

fn either_way_round(name: &str) -> Option<Card> {
    let (suit, rank) = name.split_at(name.chars().next()?.len_utf8());
    name.parse().or_else(|_| format!("{rank}{suit}").parse()).ok()
}

/// The cards in `C4` or `4CQH3C`. Most of a word must be cards for it to split.
fn run_together(word: Word) -> Vec<Word> {
    let ways = [pattern!("(?i)[cdhs](?:10|[2-9atjqk])"), pattern!("(?i)(?:10|[2-9atjqk])[cdhs]")];
    let cards = ways.map(|way| Vec::from_iter(way.find_iter(&word.text).map(|it| it.range())));
    let cards = cards.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let rest = word.text.len() - cards.iter().map(|card| card.len()).sum::<usize>();
    if rest > 0 && (cards.len() < 3 || rest > cards.len()) {
        return vec![word];
    }
    let ends = cards.iter().flat_map(|card| [card.start, card.end]).chain([word.text.len()]);
    let (mut words, mut from) = (Vec::<Word>::new(), 0);
    for (index, end) in ends.enumerate() {
        let (text, start) = (&word.text[from..end], words.last().map_or(word.start, Word::end));
        let card = either_way_round(text).filter(|_| index % 2 == 1);
        words.extend((end > from).then(|| Word::new(text, word.line, start, card)));
        from = end;
    }
    words
}

/// `words`, with the cards between the ends of each run, such as `K♠–7♠`, in place of its dash.
pub(super) fn with_runs(words: &[Word]) -> Vec<Word> {
    let between = |index: usize| {
        let [first, dash, last] = words.get(index.checked_sub(1)?..)?.first_chunk()?;
        let (high, low) = (first.card?, last.card?);
        let is_joined = ["-", "–", "—"].contains(&&*dash.text) && first.end() + 1 == last.start;
        let ranks = (low.rank() + 1..high.rank().min(KING)).rev();
        let cards = ranks.filter_map(move |rank| Card::new(rank, high.suit()));
        let words =
            cards.map(|card| Word::new(&card.to_string(), dash.line, dash.start, Some(card)));
        (is_joined && high.suit() == low.suit() && high > low).then(|| words.collect())
    };
    (0..words.len())
        .flat_map(|index| between(index).unwrap_or(vec![words[index].clone()]))
        .collect()
}
