//! PySolFC's saved games (`.pso`).

use std::fmt::Display;
use std::ops::Range;

use super::cards::{self, refuse_other_games};
use super::faults::{Faults, fail, fault};
use super::pickle::{Pickles, Value};
use crate::rules::{Card, CardSet, Deal, Move, Numbering, Position, Record, Suit, Turn};

const SIMPLE_SIMON: usize = 50;
#[rustfmt::skip]
const OTHER_GAMES: [(usize, &str); 19] = [
    (1, "Gypsy"), (2, "Klondike"), (8, "FreeCell"), (9, "Seahaven Towers"), (10, "Relaxed Spider"),
    (11, "Spider"), (13, "Forty Thieves"), (19, "Yukon"), (20, "Russian Solitaire"),
    (24, "Spiderette"), (29, "Scorpion"), (36, "Golf"), (38, "Pyramid"), (45, "Baker's Game"),
    (98, "Black Hole"), (105, "Canfield"), (258, "Eight Off"), (309, "Mrs. Mop"),
    (366, "Simon Jester"),
];
const NAMES: [&str; 15] = [
    "builtins.getattr",
    "__builtin__.getattr",
    "pysol_cards.random.LCRandom31",
    "pysol_cards.random.LCRandom64",
    "pysol_cards.random.MTRandom",
    "pysollib.game.GameGlobalSaveInfo",
    "pysollib.game.GameGlobalStatsStruct",
    "pysollib.game.GameMoves",
    "pysollib.game.GameSaveInfo",
    "pysollib.game.GameStatsStruct",
    "pysollib.mfxutil.Struct",
    "pysollib.move.AMoveMove",
    "pysollib.pysolrandom.LCRandom31",
    "pysollib.pysolrandom.LCRandom64",
    "pysollib.pysolrandom.MTRandom",
];
const STACKS: usize = 15;
/// Stack 0 is the talon, and 1 to 4 are the foundations.
const FIRST_COLUMN: usize = 5;
/// Bit 1000 of a seed, which is this byte's lowest, marks an `ms` deal.
const MS_BYTE: usize = 125;
/// More than a save within the limit on items can hold, unless its turns are one list repeated.
const MOST_TURNS: usize = 1_000_000;

/// The stack that cards leave, the stack that they go to, and how many they are.
type Transfer = [usize; 3];

/// Whether `data` is a pickle, and not a text whose title names the program.
pub(super) fn recognises(data: &[u8]) -> bool {
    let starts: [&[u8]; 2] = [b"X\x07\0\0\0PySolFC", b"U\x07PySolFC"];
    matches!(data, [0x80, 0..=8, ..]) || starts.iter().any(|start| data.starts_with(start))
}

pub(super) fn read(data: &[u8]) -> Result<Record, Faults> {
    let mut pickles = Pickles::new(data, &NAMES);
    let deal = header(&mut pickles)?;
    let mut stacks = stacks(&mut pickles)?;
    let rest = std::iter::from_fn(|| pickles.next().transpose()).collect::<Result<Vec<_>, _>>()?;
    if rest.last() != Some(&Value::Text(b"EOF")) {
        return fail("the save is cut off before its end mark");
    }
    let (turns, saved) = (turns(&pickles, &rest)?, position(&stacks)?);

    // An imported layout has no number, so the start is found by taking the moves back.
    for &[src, dst, count] in turns.iter().flatten().rev() {
        let start = stacks[dst].len().saturating_sub(count);
        let moved = stacks[dst].split_off(start);
        stacks[src].extend(moved);
    }
    // Until 2021, a restart could keep the number and change the cards.
    let mut record = Record::perhaps_of_deal(position(&stacks)?, deal);
    for (number, turn) in (1..).zip(turns) {
        for (index, [src, dst, count]) in turn.into_iter().enumerate() {
            let dst = dst.checked_sub(FIRST_COLUMN).map(|column| column as u8);
            let pile = Move { src: (src - FIRST_COLUMN) as u8, dst, count: count as u8 };
            let played = record.play_pile(pile, if index == 0 { Turn::New } else { Turn::Last });
            played.map_err(|refusal| fault(format!("move {number}: {refusal}")))?;
        }
    }
    if **record.position() != saved {
        return fail("the save is damaged: its moves do not lead to its cards");
    }
    Ok(record)
}

fn position(stacks: &[Vec<Card>]) -> Result<Position, Faults> {
    let columns =
        stacks[FIRST_COLUMN..].iter().map(|stack| stack.iter().copied().map(Ok).collect());
    cards::position(&Vec::from_iter(columns))
}

/// Checks that this is a game of Simple Simon, and returns its deal if that has an id.
fn header(pickles: &mut Pickles) -> Result<Option<Deal>, Faults> {
    if next(pickles, "header")? != Value::Text(b"PySolFC") {
        return fail("this is a pickle, but not a PySolFC save");
    }
    for _ in ["version", "version numbers", "bookmark", "game version"] {
        next(pickles, "header")?;
    }
    let game = number(Some(next(pickles, "header")?), "the game's number", 0..1 << 31)?;
    if game != SIMPLE_SIMON {
        let name = OTHER_GAMES.iter().find(|other| other.0 == game).map(|other| other.1.into());
        let name = name.unwrap_or_else(|| format!("its game number {game}"));
        return fail(format!("this is a PySolFC save of {name}, not of Simple Simon"));
    }
    let deal = match next(pickles, "seed")? {
        Value::Int(seed) => deal(&seed.to_le_bytes()),
        Value::Long(seed) => deal(seed),
        _ => return Err(damaged("the seed")),
    };
    next(pickles, "generator state").map(|_| deal)
}

/// Imported layouts, which also set bit 999, have no id. Nor have deal 0 and very large seeds.
fn deal(seed: &[u8]) -> Option<Deal> {
    let (numbering, number) = match seed.split_at_checked(MS_BYTE) {
        Some((number, [1])) => (Numbering::Ms, number),
        _ => (Numbering::PySol, seed),
    };
    let number = number
        .iter()
        .rev()
        .try_fold(0u128, |sum, &byte| Some(sum.checked_mul(256)? + u128::from(byte)));
    Deal::new(numbering, number?).ok()
}

fn stacks(pickles: &mut Pickles) -> Result<Vec<Vec<Card>>, Faults> {
    number(Some(next(pickles, "cards")?), "the number of stacks", STACKS..STACKS + 1)?;
    let mut stacks = vec![Vec::new(); STACKS];
    for stack in &mut stacks {
        for _ in 0..number(Some(next(pickles, "cards")?), "a stack's size", 0..53)? {
            let id = number(Some(next(pickles, "cards")?), "a card", 0..52)?;
            next(pickles, "cards")?; // Whether it is face up.
            let suit = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds][id / 13];
            stack.extend(Card::new(id as u8 % 13 + 1, suit));
        }
    }
    let cards = stacks[1..].concat();
    refuse_other_games(cards.iter().copied())?;
    if !stacks[0].is_empty() || cards.len() != 52 || CardSet::from_iter(cards) != CardSet::DECK {
        return fail("the save is damaged: its stacks do not hold each card once");
    }
    Ok(stacks)
}

/// The turns up to the current one. Those after it were undone.
fn turns(pickles: &Pickles, values: &[Value]) -> Result<Vec<Vec<Transfer>>, Faults> {
    let mut containers = values.iter().filter_map(|&value| pickles.container(value)).take(100);
    let found = containers.find_map(|it| Some((it, pickles.container(it.get("history")?)?)));
    let (moves, history) = found.ok_or_else(|| damaged("the move history"))?;
    let played =
        number(moves.get("index"), "the current move", 0..history.items.len().min(MOST_TURNS) + 1)?;
    let transfer = |part: Value| {
        let part = pickles
            .container(part)
            .filter(|it| it.class == b"AMoveMove" && it.items.len() < 100)?;
        let field = |name, allowed| number(part.get(name), "", allowed).ok();
        let src = field("from_stack_id", FIRST_COLUMN..STACKS)?;
        Some([src, field("to_stack_id", 1..STACKS)?, field("ncards", 1..14)?])
    };
    let turn = |(number, &turn): (usize, &Value)| {
        let parts = pickles.container(turn).filter(|it| (1..=4).contains(&it.items.len()));
        let parts = parts.and_then(|parts| parts.items.iter().map(|&it| transfer(it)).collect());
        parts.ok_or_else(|| damaged(format_args!("move {number}")))
    };
    (1..).zip(&history.items[..played]).map(turn).collect()
}

fn next<'a>(pickles: &mut Pickles<'a>, what: &str) -> Result<Value<'a>, Faults> {
    pickles.next()?.ok_or_else(|| fault(format!("the save is cut off in its {what}")))
}

fn number(value: Option<Value>, what: &str, allowed: Range<usize>) -> Result<usize, Faults> {
    let number = if let Some(Value::Int(number)) = value { number.try_into().ok() } else { None };
    number.filter(|number| allowed.contains(number)).ok_or_else(|| damaged(what))
}

fn damaged(what: impl Display) -> Faults {
    fault(format!("the save is damaged: {what} is missing or impossible"))
}
