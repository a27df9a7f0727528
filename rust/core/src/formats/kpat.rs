//! KPat's saved games (`.kpat`), in today's format and in the older `<dealer>` one.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt::Display;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::cards::{RANK_NAMES, SUIT_NAMES, names, refuse_other_games};
use super::faults::{Faults, fail, fault};
use super::text::{MOST_DEPTH, line_of, too_deep};
use crate::rules::{
    COLUMNS, Card, CardSet, Deal, Move, Numbering, Position, Record, Suit, Turn, quoted, sort_few,
};

/// How many positions between states are searched in one file, for moves that share a state.
const MOST_DETOURS: usize = 2_000;

/// The pile and the depth of cards. The four piles after the columns are the foundations.
type Places = BTreeMap<Card, (usize, usize)>;

/// Reads the `document` in `text`.
pub(super) fn read(text: &str, document: Range<usize>) -> Result<Record, Faults> {
    let (mut xml, mut game) =
        (quick_xml::Reader::from_str(&text[document.clone()]), Game::default());
    xml.config_mut().expand_empty_elements = true;
    loop {
        game.offset = document.start + xml.buffer_position() as usize;
        let step = match xml.read_event() {
            Ok(Event::Eof) if game.path.is_empty() && game.record.is_some() => break,
            Ok(Event::Eof) => fail("the XML is cut off"),
            Ok(Event::Start(tag)) => game.start(&tag),
            Ok(Event::End(_)) => game.end(),
            Ok(Event::DocType(_)) if text[game.offset..].contains("<!ENTITY") => {
                fail("XML entity declarations are refused")
            }
            Ok(_) => Ok(()),
            Err(quick_xml::Error::Syntax(_))
                if !text[document.clone()].trim_end().ends_with('>') =>
            {
                fail("the XML is cut off")
            }
            Err(error) => fail(format!("damaged XML: {:.100}", error.to_string())),
        };
        let offset = game.duplicate_at.unwrap_or(game.offset);
        step.map_err(|faults| faults.at(format_args!("line {}", line_of(text, offset))))?;
    }
    let record = game.record.filter(|_| game.is_finished);
    record.ok_or_else(|| damaged("none of its states is marked as current"))
}

/// Plays each state as the parser passes it, up to the current one.
///
/// A state says where some cards now lie. The whole of a `<dealer>` is one state.
#[derive(Default)]
struct Game {
    path: Vec<String>,
    offset: usize,
    deal: Option<Deal>,
    record: Option<Record>,
    places: Places,
    changes: Places,
    /// The cards of the first state. Its rest shows whether a duplicate means another game.
    dealt: Vec<Card>,
    duplicate_at: Option<usize>,
    pile: usize,
    /// The depths that the open pile's cards have taken.
    depths: Range<usize>,
    is_current: bool,
    is_finished: bool,
    detours: usize,
}

impl Game {
    fn start(&mut self, tag: &BytesStart) -> Result<(), Faults> {
        let mut attributes = BTreeMap::new();
        for attribute in tag.attributes().take(100) {
            let attribute = attribute.or_else(|error| fail(format!("damaged XML: {error}")))?;
            attributes.insert(attribute.key.0, attribute.value);
        }
        let value = |name: &str| attributes.get(name).map_or("", |value| &**value);
        self.path.push(tag.name().0.chars().take(40).collect());
        if self.path.len() > MOST_DEPTH {
            return Err(too_deep());
        }
        let index =
            |name, among: Range<usize>| value(name).parse().ok().filter(|it| among.contains(it));
        match Vec::from_iter(self.path.iter().map(String::as_str))[..] {
            ["kpat-game"] if value("game-type") == "simplesimon" => {
                self.deal = deal(value("deal-number"))?
            }
            ["dealer"] if value("id") == "9" => {
                (self.deal, self.is_current) = (deal(value("number"))?, true)
            }
            [root @ ("kpat-game" | "dealer")] => {
                let game = match (root, value("game-type"), value("id")) {
                    ("kpat-game", "freecell", _) | ("dealer", _, "3") => "FreeCell".into(),
                    ("kpat-game", name, _) => quoted(name, 40),
                    (_, _, number) => format!("its game number {}", quoted(number, 40)),
                };
                return fail(format!("this is a KPat save of {game}, not of Simple Simon"));
            }
            [root] => {
                return fail(format!(
                    "this XML is not a KPat save: it starts with {}",
                    quoted(root, 40)
                ));
            }
            ["kpat-game", "state"] => {
                self.is_current = value("current") == "true";
                if self.is_current && self.is_finished {
                    return Err(damaged("two states are marked as current"));
                }
            }
            _ if self.is_finished => {}
            ["kpat-game", "state", "move"] => {
                let number = |prefix, count| {
                    value("pile").strip_prefix(prefix)?.parse().ok().filter(|&it| it < count)
                };
                let pile =
                    number("store", COLUMNS).or_else(|| Some(COLUMNS + number("target", 4)?));
                self.open_pile(pile.zip(index("position", 0..100)), value("pile"))?;
            }
            ["dealer", "pile"] => {
                let pile =
                    index("index", 1..15).map(|it| if it < 5 { COLUMNS + it - 1 } else { it - 5 });
                self.open_pile(pile.zip(Some(0)), value("index"))?;
            }
            ["kpat-game", "state", "move", "card"] => {
                let rank = RANK_NAMES.iter().position(|&name| name == value("rank"));
                let suit = SUIT_NAMES.iter().position(|&name| name == value("suit"));
                self.place(rank.map(|it| it + 1).zip(suit), [value("rank"), value("suit")])?;
            }
            ["dealer", "pile", "card"] => {
                let card = index("value", 1..14).zip(index("suit", 0..4));
                self.place(card, [value("value"), value("suit")])?;
            }
            [_, "state", .., name] | [.., name @ ("move" | "card")] => {
                return Err(damaged(format_args!("{} has no place here", quoted(name, 40))));
            }
            _ => {}
        }
        Ok(())
    }

    fn open_pile(&mut self, place: Option<(usize, usize)>, name: &str) -> Result<(), Faults> {
        let unknown = || fault(format!("unknown pile {}, or position in it", quoted(name, 40)));
        let (pile, depth) = place.ok_or_else(unknown)?;
        (self.pile, self.depths) = (pile, depth..depth);
        Ok(())
    }

    fn place(&mut self, card: Option<(usize, usize)>, names: [&str; 2]) -> Result<(), Faults> {
        let Some(card) = card.and_then(|(rank, suit)| Card::new(rank as u8, Suit::ALL[suit]))
        else {
            return fail(format!("unknown card {}", names.map(|it| quoted(it, 40)).join(" of ")));
        };
        let is_repeated = self.changes.insert(card, (self.pile, self.depths.end)).is_some();
        self.depths.end += 1;
        if self.record.is_none() {
            self.dealt.push(card);
            self.duplicate_at = self.duplicate_at.or(is_repeated.then_some(self.offset));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Faults> {
        match Vec::from_iter(self.path.iter().map(String::as_str))[..] {
            _ if self.is_finished => {}
            ["kpat-game", "state", "move"] if self.depths.is_empty() => {
                return Err(damaged("a move has no cards"));
            }
            ["kpat-game", "state"] | ["dealer"] => {
                let changes = std::mem::take(&mut self.changes);
                self.places.extend(&changes);
                match &mut self.record {
                    Some(record) => {
                        let goal = position(&self.places, "this state")?;
                        play(record, &goal, &changes, &mut self.detours)?;
                    }
                    None => self.record = Some(self.first_state()?),
                }
                self.is_finished = self.is_current;
            }
            _ => {}
        }
        self.path.pop();
        Ok(())
    }

    /// An older save has no history, and KPat keeps its deal number when it saves it again.
    fn first_state(&self) -> Result<Record, Faults> {
        refuse_other_games(self.dealt.iter().copied())?;
        let mut seen = HashSet::new();
        if let Some(card) = self.dealt.iter().find(|&card| !seen.insert(card)) {
            return Err(damaged(format_args!("duplicate card {card}")));
        }
        Ok(Record::perhaps_of_deal(position(&self.places, "its first state")?, self.deal))
    }
}

/// Plays the fewest piles that lead to `goal`, as one turn, which is how KPat counts.
///
/// It takes a search, because quick moves share a state and are not listed in order of time.
fn play(
    record: &mut Record,
    goal: &Position,
    changes: &Places,
    detours: &mut usize,
) -> Result<(), Faults> {
    if **record.position() == *goal {
        return Ok(());
    }
    let mut seen = HashSet::from([record.position().key()]);
    let mut queue = VecDeque::from([(Position::clone(record.position()), Vec::new())]);
    while let Some((position, line)) = queue.pop_front().filter(|_| *detours < MOST_DETOURS) {
        *detours += usize::from(!line.is_empty());
        for moves in piles(&position, changes) {
            let (after, line) = (position.after_unchecked(&moves), [&line[..], &moves].concat());
            if after == *goal {
                return record.play_turn(&line, Turn::New).map_err(fault);
            }
            if queue.len() < MOST_DETOURS && seen.insert(after.key()) {
                queue.push_back((after, line));
            }
        }
    }
    fail(format!("move {}: no legal move leads to this state", record.turn_count() + 1))
}

/// The single moves of each pile of `changes` that can move, to the named piles first.
fn piles<'a>(position: &'a Position, changes: &'a Places) -> impl Iterator<Item = Vec<Move>> + 'a {
    let mut targets = Vec::from_iter(0..=COLUMNS);
    sort_few(&mut targets, |&dst| !changes.values().any(|&(pile, _)| pile.min(COLUMNS) == dst));
    targets.into_iter().flat_map(move |dst| {
        (0..).zip(position.columns()).flat_map(move |(src, column)| {
            let most = column.iter().rev().take_while(|card| changes.contains_key(card)).count();
            let dst = (dst < COLUMNS).then_some(dst as u8);
            (1..=most as u8)
                .filter_map(move |count| position.expand_pile(Move { src, dst, count }).ok())
        })
    })
}

fn deal(number: &str) -> Result<Option<Deal>, Faults> {
    match number.parse::<i64>() {
        Ok(number) => Ok(number.try_into().ok().and_then(|it| Deal::new(Numbering::Ms, it).ok())),
        Err(_) => fail(format!("{} is not a deal number", quoted(number, 40))),
    }
}

fn position(places: &Places, what: &str) -> Result<Position, Faults> {
    let absent = CardSet::DECK - places.keys().copied().collect();
    if !absent.is_empty() {
        return Err(damaged(format_args!("{what} lacks {}", names(absent.iter()))));
    }
    let mut cards = Vec::from_iter(places.iter().filter(|(_, place)| place.0 < COLUMNS));
    cards.sort_by_key(|&(_, place)| place);
    let mut columns: [Vec<Card>; COLUMNS] = Default::default();
    for (&card, &(pile, depth)) in cards {
        if depth != columns[pile].len() {
            return Err(damaged(format_args!("{what} does not fit the position")));
        }
        columns[pile].push(card);
    }
    let position = Position::from_columns(&columns);
    position.map_err(|_| damaged(format_args!("{what} has only part of a suit gone up")))
}

fn damaged(what: impl Display) -> Faults {
    fault(format!("the save is damaged: {what}"))
}
