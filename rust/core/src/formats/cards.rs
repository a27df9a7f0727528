//! Cards by name, and every fault of those that should make a position.

use super::faults::{Faults, MOST_FAULTS, fail};
use super::text::{as_seen, pattern};
use crate::rules::{COLUMNS, Card, CardSet, ParseCardError, Position};

pub(super) const RANK_NAMES: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];
pub(super) const SUIT_NAMES: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

/// What stands where a card should.
pub type Named = Result<Card, ParseCardError>;

/// The card called `name`, which may have spaces and unseen marks around it.
pub fn card(name: &str) -> Named {
    name.parse().or_else(|error| as_seen(name).trim().parse().map_err(|_| error))
}

/// The position with these `columns`. An error lists every fault, each with its column.
pub fn position(columns: &[Vec<Named>]) -> Result<Position, Faults> {
    let cards = columns.iter().map(|column| column.iter().cloned().collect::<Result<Vec<_>, _>>());
    if let Ok(cards) = cards.collect::<Result<Vec<_>, _>>()
        && let Ok(position) = Position::from_columns(&cards)
    {
        return Ok(position);
    }
    let size = columns.len();
    let count = (size != COLUMNS).then(|| format!("expected 10 columns, found {size}"));
    let placed = (1..).zip(columns).flat_map(|(at, column)| column.iter().map(move |it| (at, it)));
    faults_of(&Vec::from_iter(placed), "column", count, absent)
}

/// The position that `deck` deals. An error lists every fault, each with its place from 1.
pub fn dealt(deck: &[Named]) -> Result<Position, Faults> {
    let cards = deck.iter().cloned().collect::<Result<Vec<_>, _>>().ok();
    if let Some(Ok(position)) = cards.and_then(|it| it.try_into().ok()).map(Position::from_deck) {
        return Ok(position);
    }
    let count = (deck.len() != 52).then(|| format!("expected 52 cards, found {}", deck.len()));
    faults_of(&Vec::from_iter((1..).zip(deck)), "place", count, |seen| CardSet::DECK - seen)
}

fn faults_of<T>(
    placed: &[(usize, &Named)],
    noun: &str,
    wrong_count: Option<String>,
    lacking: fn(CardSet) -> CardSet,
) -> Result<T, Faults> {
    let known = || placed.iter().filter_map(|&(at, named)| Some((at, *named.as_ref().ok()?)));
    refuse_other_games(known().map(|(_, card)| card))?;
    let unknown = placed.iter().filter_map(|&(at, named)| Some((at, named.as_ref().err()?)));
    let unknown = Vec::from_iter(unknown.take(MOST_FAULTS));
    let mut faults = Vec::from_iter(unknown.iter().map(|(at, it)| format!("{noun} {at}: {it}")));
    faults.extend(wrong_count);

    let mut homes = [None; 64];
    let duplicates = known().filter_map(|(at, card)| {
        let Some(first) = homes[card.index()] else {
            homes[card.index()] = Some(at);
            return None;
        };
        Some(format!("duplicate card {card}, in {noun} {first} and again in {noun} {at}"))
    });
    faults.extend(duplicates.take(MOST_FAULTS));
    faults.extend(missing(lacking(known().map(|(_, card)| card).collect())));
    faults.extend(spelling(unknown.iter().map(|(_, error)| error.0.as_str())));
    Err(Faults::of(faults))
}

/// A suit that is there twice over, give or take a slip, is no fault in typing our game.
pub(super) fn refuse_other_games(cards: impl IntoIterator<Item = Card>) -> Result<(), Faults> {
    let mut counts = [[0usize; 16]; 4];
    for card in cards {
        counts[card.suit() as usize][usize::from(card.rank())] += 1;
    }
    if counts.iter().all(|suit| suit.iter().filter(|&&count| count > 1).count() < 12) {
        return Ok(());
    }
    let game = match counts.iter().filter(|suit| suit.iter().sum::<usize>() > 2).count() {
        1 => "one suit",
        2 => "two suits",
        _ => "two packs",
    };
    fail(format!(
        "this is a game with {game}, which simple-simon does not play: \
         it plays one pack of 52 different cards"
    ))
}

/// The other cards of the suits of `cards`. A suit with no card on the table is finished.
pub(super) fn absent(cards: CardSet) -> CardSet {
    let suits = (0..4).map(CardSet::of_suit).filter(|suit| suit.intersects(cards));
    suits.flat_map(|suit| (suit - cards).iter()).collect()
}

pub(super) fn names(cards: impl IntoIterator<Item = Card>) -> String {
    Vec::from_iter(cards.into_iter().map(|card| card.to_string())).join(" ")
}

pub(super) fn missing(cards: CardSet) -> Option<String> {
    match cards.len() {
        0 => None,
        1 => Some(format!("missing card {}, the only one that is missing", names(cards.iter()))),
        _ => Some(format!("missing cards {}", names(cards.iter()))),
    }
}

/// How to write a card, for someone who wrote any `unknown` words.
pub(super) fn spelling<'a>(unknown: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let has_other_rank = pattern!(r"(?i)^\W*(?:[b-ilmnopr-z]|1[1-3]|1\D)");
    let courts = match unknown.into_iter().map(|word| has_other_rank.is_match(word)).max()? {
        true => ". The ace is A, the jack J, the queen Q and the king K, as in Q♥",
        false => "",
    };
    Some(format!("A card is its rank and its suit (C, D, H or S), such as 7C, 10H or A♠{courts}"))
}
