//! The facts behind the reasons for a loss, held against visiting every position.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::generate::Random;
use super::{after, board_of, data, for_seeds, oracle, solve, unlimited};
use crate::analysis::quest::{Lifts, Quest};
use crate::model::board::Step;
use crate::model::line::to_moves;
use crate::rules::examples::{self, deal};
use crate::rules::{Card, CardSet, Position, SuitSet};
use crate::solver::proofs::boxes::{Boxes, Region};
use crate::solver::proofs::sets::Sets;
use crate::{Outlook, Sights, Verdict, stuck_cards};

/// A lost position, and all that play brings about in it.
struct Visited {
    position: Position,
    sights: Sights,
    /// The sets of cards that lines leave pinned.
    left: BTreeSet<CardSet>,
}

impl Visited {
    /// A loss with few enough positions to visit them all. A third vary those of a rare kind.
    fn draw(random: &mut Random) -> Self {
        static RARE: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| data("losses.tsv"));
        let kind = random.below(3);
        loop {
            let position = match kind {
                0 => {
                    let row = &RARE[random.below(RARE.len())];
                    random.variant(&examples::position(&row[1]))
                }
                1 => random.start(),
                _ => random.border()[1].clone(),
            };
            if solve(&position).verdict == Verdict::Unwinnable
                && let Some(reached) = oracle::reachable(&position, 3000)
            {
                let sights = reached.iter().map(oracle::sights).reduce(|a, b| a | b).unwrap();
                let left = reached.iter().map(Position::pinned).collect();
                return Self { position, sights, left };
            }
        }
    }

    fn fewest_left(&self) -> i32 {
        self.left.iter().map(|left| left.len()).min().unwrap()
    }
}

/// Every question that can be asked of `position`.
fn everything(position: &Position) -> Sights {
    let (cards, pinned) = (board_of(position).1.cards, position.pinned());
    Sights {
        open: cards,
        heading: cards,
        joined: cards - CardSet::KINGS,
        lifts_onto: [pinned; 4],
        lifts_to_ground: pinned,
        empty_column: true,
        gone: SuitSet::DECK,
    }
}

/// Each fact of `sights` on its own.
fn one_by_one(sights: Sights) -> Vec<Sights> {
    let (none, each) = (Sights::default(), |cards: CardSet| cards.iter().map(CardSet::of));
    let mut facts = vec![Sights { empty_column: sights.empty_column, ..none }];
    facts.extend(each(sights.open).map(|open| Sights { open, ..none }));
    facts.extend(each(sights.heading).map(|heading| Sights { heading, ..none }));
    facts.extend(each(sights.joined).map(|joined| Sights { joined, ..none }));
    facts.extend(
        each(sights.lifts_to_ground).map(|cards| Sights { lifts_to_ground: cards, ..none }),
    );
    facts.extend(sights.gone.iter().map(|suit| Sights { gone: SuitSet::of(suit), ..none }));
    for suit in 0..4 {
        for card in each(sights.lifts_onto[suit]) {
            facts.push(none);
            facts.last_mut().unwrap().lifts_onto[suit] = card;
        }
    }
    facts
}

fn run(quest: &mut Quest, position: &Position) -> Vec<Step> {
    let (start, pins) = board_of(position);
    unlimited(|budget| quest.run(start, &pins, budget))
}

fn outlook_of(position: &Position) -> Outlook {
    unlimited(|budget| Outlook::of(position, stuck_cards(position, budget)?, budget))
}

#[test]
fn sets_show_exactly_the_sights_of_the_reachable_positions() {
    let [with_room, with_a_suit_up] = for_seeds(1000, |random| {
        let Visited { position, sights, .. } = Visited::draw(random);
        let mut quest = Quest::new(everything(&position), Lifts::None);
        run(&mut quest, &position);
        assert_eq!(quest.wanted, everything(&position) - sights, "{position}");
        [sights.empty_column, sights.gone != oracle::sights(&position).gone].map(u64::from)
    });
    assert!(with_room > 20 && with_a_suit_up > 2, "{with_room}, {with_a_suit_up}");
}

/// With one sight wanted, only the boxes' test for that sight keeps the search going.
#[test]
fn boxes_hide_no_sight_that_play_brings_about() {
    let [asked] = for_seeds(600, |random| {
        let Visited { position, sights, .. } = Visited::draw(random);
        let facts = one_by_one(sights - oracle::sights(&position));
        for &fact in &facts {
            let mut quest = Quest::new(fact, Lifts::None);
            run(&mut quest, &position);
            assert_eq!(quest.wanted, Sights::default(), "{position}");
        }
        [facts.len() as u64]
    });
    assert!(asked > 5000, "{asked}");
}

#[test]
fn a_quest_finds_the_furthest_lines_with_the_scout_or_without() {
    let [with_a_choice] = for_seeds(1000, |random| {
        let visited = Visited::draw(random);
        let Visited { position, left, .. } = &visited;
        let is_least = |&a: &CardSet| left.iter().all(|&b| a == b || !(b - a).is_empty());
        let least = BTreeSet::from_iter(left.iter().copied().filter(is_least));
        for lifts in [Lifts::More, Lifts::Other] {
            for scout_after in [0, u64::MAX / 2] {
                let mut quest = Quest::new(Sights::default(), lifts);
                quest.scout_after = scout_after;
                let end = after(position, &to_moves(position, &run(&mut quest, position)));
                assert_eq!(end.pinned().len(), visited.fewest_left(), "{position}");
                if lifts == Lifts::Other {
                    assert_eq!(BTreeSet::from_iter(quest.left_pinned), least, "{position}");
                }
            }
        }
        [u64::from(least.len() > 1)]
    });
    assert!(with_a_choice > 100, "{with_a_choice}");
}

#[test]
fn the_outlook_is_what_visiting_every_position_shows() {
    let kinds = for_seeds(1500, |random| {
        let visited = Visited::draw(random);
        let Visited { position, sights, left } = &visited;
        let Outlook { stuck, never, rivals, best_try } = outlook_of(position);
        assert_eq!(stuck, left.iter().fold(CardSet::DECK, |all, &left| all & left), "{position}");
        assert_eq!(after(position, &best_try).pinned().len(), visited.fewest_left(), "{position}");
        assert_eq!(never - *sights, never, "{position}");
        assert_eq!(never.empty_column, !sights.empty_column, "{position}");

        for column in position.columns() {
            let Some(&blocker) = column.iter().rfind(|&&card| stuck.contains(card)) else {
                continue;
            };
            let is_parent = |card: &Card| card.rank() == blocker.rank() + 1;
            let parents = position.columns().concat().into_iter().filter(is_parent).collect();
            assert_eq!(never.open & parents, parents - sights.open, "{position}");
        }
        let none_lifts = |cards: CardSet| left.iter().all(|left| left.intersects(cards));
        let has_rivals = stuck.is_empty() && visited.fewest_left() > 0;
        assert_eq!(none_lifts(rivals), has_rivals, "{position}");
        assert!(rivals.iter().all(|card| !none_lifts(rivals - CardSet::of(card))), "{position}");
        [!stuck.is_empty(), has_rivals, visited.fewest_left() == 0].map(u64::from)
    });
    println!("{kinds:?} losses with stuck cards, with rivals and with neither");
    assert!(kinds.iter().all(|&kind| kind > 10), "{kinds:?}");
}

/// These have too many positions to visit one by one, so sets that skip nothing stand in.
#[test]
fn the_outlook_of_a_hard_deal_is_that_of_sets_without_boxes() {
    let is_middling = |row: &Vec<String>| row.get(2).is_some_and(|count| count.len() <= 9);
    let rows = Vec::from_iter(data("hard.tsv").into_iter().filter(is_middling));
    for row in rows.iter().filter(|row| row[1] == "unwinnable") {
        let position = deal(row[0].parse().unwrap());
        let (start, pins) = board_of(&position);
        let (mut sights, mut fewest) = (Sights::default(), pins.pinned.len());
        unlimited(|budget| {
            let (mut sets, mut boxes) = (Sets::new(start, &pins, budget)?, Boxes::new(&pins));
            let mut anywhere: fn(&Region) -> bool = |_| true;
            loop {
                sights = sights | sets.look(&mut boxes, &mut anywhere, budget)?;
                let Some(stage) = sets.advance(&mut boxes, &mut anywhere, budget)? else {
                    return Ok(());
                };
                fewest = fewest.min(stage.pinned.len());
            }
        });
        let Outlook { never, best_try, .. } = outlook_of(&position);
        assert_eq!(after(&position, &best_try).pinned().len(), fewest, "{position}");
        assert_eq!(never - sights, never, "{position}");
    }
    assert!(rows.len() > 5);
}
