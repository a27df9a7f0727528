//! Numbers, cards, ranks, suits and lists in English.

use crate::rules::{Card, Suit};

/// `1 move` or `1,200 moves`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(number), if number == 1 { "" } else { "s" })
}

fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A number as a word if it is small, and otherwise in digits.
pub(super) fn spelled(number: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.into())
}

/// The word that goes with `number` things.
pub(super) fn agreeing<'a>(number: usize, one: &'a str, several: &'a str) -> &'a str {
    if number == 1 { one } else { several }
}

/// `a, b and c`, if the `conjunction` is `and`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        items => items.concat(),
    }
}

/// The first of some `wordings` that has at most so many `words`, or else the last.
pub(super) fn first_within(words: usize, wordings: impl IntoIterator<Item = String>) -> String {
    let fits = |text: &String| text.split(' ').count() <= words;
    wordings
        .into_iter()
        .reduce(|first, next| if fits(&first) { first } else { next })
        .unwrap_or_default()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A rank above the ace: `8`, `queen`.
pub(super) fn rank_name(rank: u8) -> String {
    match rank {
        11 => "jack".into(),
        12 => "queen".into(),
        13 => "king".into(),
        _ => rank.to_string(),
    }
}

/// `an 8`, `a queen`.
pub(super) fn a_rank(rank: u8) -> String {
    format!("{} {}", article(rank), rank_name(rank))
}

/// `ace`, `seven`. Among the names of cards, a digit would look like one more.
pub(super) fn rank_in_words(rank: u8) -> String {
    match rank {
        1 => "ace".into(),
        2..=10 => spelled(rank.into()),
        _ => rank_name(rank),
    }
}

/// `an ace`, `a seven`.
pub(super) fn a_rank_in_words(rank: u8) -> String {
    format!("{} {}", article(rank), rank_in_words(rank))
}

fn article(rank: u8) -> &'static str {
    if matches!(rank, 1 | 8) { "an" } else { "a" }
}

/// A card as a player reads it: `10♥`.
pub fn face(card: Card) -> String {
    let rank = card.to_string()[..1].replace('T', "10");
    rank + ["♣", "♦", "♥", "♠"][card.suit() as usize]
}

pub(super) fn suit_name(suit: Suit) -> &'static str {
    ["clubs", "diamonds", "hearts", "spades"][suit as usize]
}
