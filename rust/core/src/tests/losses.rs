//! The facts behind the reasons for a loss, held against visiting every position.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::generate::Random;
use super::{after, board_of, for_seeds, oracle, rows, solve, unlimited};
use crate::Verdict;
use crate::analysis::Invariants;
use crate::analysis::stuck::stuck_cards;
use crate::reach::query::{Lifts, Query};
use crate::rules::examples::{self, deal};
use crate::rules::{Card, CardSet, Position, SuitSet};
use crate::search::model::board::Step;
use crate::search::model::line::to_moves;
use crate::search::proofs::boxes::{Boxes, LabelBox};
use crate::search::proofs::facts::Facts;
use crate::search::proofs::sets::Sets;
use crate::search::resources::budget::{Limited, Limits, with_limits};

/// With the scout from the start, and with sets alone.
const FIRST_TURNS: [u64; 2] = [1, u64::MAX];

/// A lost position, and all that play brings about in it.
struct Visited {
    position: Position,
    facts: Facts,
    /// The sets of cards that lines leave pinned.
    left: BTreeSet<CardSet>,
}

impl Visited {
    /// A loss with few enough positions to visit them all. A third vary those of a rare kind.
    fn draw(random: &mut Random) -> Self {
        static RARE: LazyLock<Vec<Vec<String>>> =
            LazyLock::new(|| rows(include_str!("data/losses.tsv")));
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
                let facts = reached.iter().map(oracle::facts).reduce(|a, b| a | b).unwrap();
                let left = reached.iter().map(Position::pinned).collect();
                return Self { position, facts, left };
            }
        }
    }

    fn fewest_left(&self) -> i32 {
        self.left.iter().map(|left| left.len()).min().unwrap()
    }
}

/// Every question that can be asked of `position`.
fn everything(position: &Position) -> Facts {
    let (cards, pinned) = (board_of(position).1.cards, position.pinned());
    Facts {
        open: cards,
        heading: cards,
        joined: cards - CardSet::KINGS,
        lifts_onto: [pinned; 4],
        lifts_to_ground: pinned,
        empty_column: true,
        gone: SuitSet::DECK,
    }
}

/// Each fact of `facts` on its own.
fn one_by_one(facts: Facts) -> Vec<Facts> {
    let (none, each) = (Facts::default(), |cards: CardSet| cards.iter().map(CardSet::of));
    let mut singles = vec![Facts { empty_column: facts.empty_column, ..none }];
    singles.extend(each(facts.open).map(|open| Facts { open, ..none }));
    singles.extend(each(facts.heading).map(|heading| Facts { heading, ..none }));
    singles.extend(each(facts.joined).map(|joined| Facts { joined, ..none }));
    singles
        .extend(each(facts.lifts_to_ground).map(|cards| Facts { lifts_to_ground: cards, ..none }));
    singles.extend(facts.gone.iter().map(|suit| Facts { gone: SuitSet::of(suit), ..none }));
    for suit in 0..4 {
        for card in each(facts.lifts_onto[suit]) {
            singles.push(none);
            singles.last_mut().unwrap().lifts_onto[suit] = card;
        }
    }
    singles
}

fn run(query: &mut Query, position: &Position) -> Vec<Step> {
    let (start, pins) = board_of(position);
    unlimited(|budget| query.run(start, &pins, budget))
}

fn invariants_of(position: &Position) -> Invariants {
    unlimited(|budget| Invariants::of(position, stuck_cards(position, budget)?, budget))
}

#[test]
fn sets_show_exactly_the_facts_of_the_reachable_positions() {
    let [with_room, with_a_suit_up] = for_seeds(1000, |random| {
        let Visited { position, facts, .. } = Visited::draw(random);
        for first_turn in FIRST_TURNS {
            let mut query = Query::new(everything(&position), Lifts::None);
            query.first_turn = first_turn;
            run(&mut query, &position);
            assert_eq!(query.wanted, everything(&position) - facts, "{position}");
        }
        [facts.empty_column, facts.gone != oracle::facts(&position).gone].map(u64::from)
    });
    assert!(with_room > 20 && with_a_suit_up > 2, "{with_room}, {with_a_suit_up}");
}

#[test]
fn a_board_shows_the_facts_of_its_position() {
    for_seeds(300, |random| {
        let (mut position, moves) = random.game();
        for mv in moves {
            position.play(mv).unwrap();
            assert_eq!(Facts::of(&board_of(&position).0), oracle::facts(&position), "{position}");
        }
        []
    });
}

/// Sets alone take a minute over the first, whose late stages have room. In the second, the scout
/// has to start from where sets have got to.
#[test]
fn tall_layouts_are_explained_in_few_nodes() {
    let layouts = [
        "QD TH TS 4C 7H 2C 9C KD 3H AS 8D JC AC JH 8C 4D 6S 8S QH 4S KC QS 2D AH 5H KS | \
         3D 7D 3S 6H JD 3C 8H 5S TC 7C TD JS KH 4H AD 6D 5D 7S 5C 9S QC 2H 9H 2S 9D 6C ||||||||",
        "5S JH 5H AC TS JC 8H 6D 3S AS 6H KS 4H 2D 9S 9C QD AH | \
         QS 4C 8C QC 7S 4D 7C TC JS 6C KD 2S 6S 2C TD 5C 9D | \
         3C JD 3H 8S KC AD 8D 4S 3D 7H KH 5D TH 2H 9H 7D QH |||||||",
    ];
    let stuck = layouts.map(examples::position).map(|position| {
        with_limits(Limits { nodes: Some(3_000_000), ..Limits::default() }, |budget| {
            Ok(Invariants::of(&position, stuck_cards(&position, budget)?, budget)?.stuck.len())
        })
    });
    assert_eq!(stuck, [Limited::Ok(7), Ok(0)]);
}

/// With one fact wanted, only the boxes' test for that fact keeps the search going.
#[test]
fn boxes_hide_no_fact_that_play_brings_about() {
    let [asked] = for_seeds(600, |random| {
        let Visited { position, facts, .. } = Visited::draw(random);
        let facts = one_by_one(facts - oracle::facts(&position));
        for &fact in &facts {
            let mut query = Query::new(fact, Lifts::None);
            run(&mut query, &position);
            assert_eq!(query.wanted, Facts::default(), "{position}");
        }
        [facts.len() as u64]
    });
    assert!(asked > 5000, "{asked}");
}

#[test]
fn a_query_finds_the_furthest_lines_with_the_scout_or_without() {
    let [with_a_choice] = for_seeds(1000, |random| {
        let visited = Visited::draw(random);
        let Visited { position, left, .. } = &visited;
        let is_least = |&a: &CardSet| left.iter().all(|&b| a == b || !(b - a).is_empty());
        let least = BTreeSet::from_iter(left.iter().copied().filter(is_least));
        for lifts in [Lifts::More, Lifts::Other] {
            for first_turn in FIRST_TURNS {
                let mut query = Query::new(Facts::default(), lifts);
                query.first_turn = first_turn;
                let end = after(position, &to_moves(position, &run(&mut query, position)));
                assert_eq!(end.pinned().len(), visited.fewest_left(), "{position}");
                if lifts == Lifts::Other {
                    assert_eq!(BTreeSet::from_iter(query.left_pinned), least, "{position}");
                }
            }
        }
        [u64::from(least.len() > 1)]
    });
    assert!(with_a_choice > 100, "{with_a_choice}");
}

#[test]
fn the_invariants_are_what_visiting_every_position_shows() {
    let kinds = for_seeds(1500, |random| {
        let visited = Visited::draw(random);
        let Visited { position, facts, left } = &visited;
        let Invariants { stuck, never, conflict, best_try } = invariants_of(position);
        assert_eq!(stuck, left.iter().fold(CardSet::DECK, |all, &left| all & left), "{position}");
        assert_eq!(after(position, &best_try).pinned().len(), visited.fewest_left(), "{position}");
        assert_eq!(never - *facts, never, "{position}");
        assert_eq!(never.empty_column, !facts.empty_column, "{position}");

        for column in position.columns() {
            let Some(&blocker) = column.iter().rfind(|&&card| stuck.contains(card)) else {
                continue;
            };
            let is_parent = |card: &Card| card.rank() == blocker.rank() + 1;
            let parents = position.columns().concat().into_iter().filter(is_parent).collect();
            assert_eq!(never.open & parents, parents - facts.open, "{position}");
        }
        let none_lifts = |cards: CardSet| left.iter().all(|left| left.intersects(cards));
        let has_conflict = stuck.is_empty() && visited.fewest_left() > 0;
        assert_eq!(none_lifts(conflict), has_conflict, "{position}");
        assert!(
            conflict.iter().all(|card| !none_lifts(conflict - CardSet::of(card))),
            "{position}"
        );
        [!stuck.is_empty(), has_conflict, visited.fewest_left() == 0].map(u64::from)
    });
    println!("{kinds:?} losses with stuck cards, with a conflict and with neither");
    assert!(kinds.iter().all(|&kind| kind > 10), "{kinds:?}");
}

/// These have too many positions to visit one by one, so sets that skip nothing stand in.
#[test]
fn the_invariants_of_a_hard_deal_is_that_of_sets_without_boxes() {
    let is_middling = |row: &Vec<String>| row.get(2).is_some_and(|count| count.len() <= 9);
    let deals = Vec::from_iter(rows(include_str!("data/hard.tsv")).into_iter().filter(is_middling));
    for row in deals.iter().filter(|row| row[1] == "unwinnable") {
        let position = deal(row[0].parse().unwrap());
        let (start, pins) = board_of(&position);
        let (mut facts, mut fewest) = (Facts::default(), pins.pinned.len());
        unlimited(|budget| {
            let (mut sets, mut boxes) = (Sets::new(start, &pins, budget)?, Boxes::new(&pins));
            let mut anywhere: fn(&LabelBox) -> bool = |_| true;
            loop {
                facts = facts | sets.look(&mut boxes, &mut anywhere, budget)?;
                let Some(stage) = sets.advance(&mut boxes, &mut anywhere, budget)? else {
                    return Ok(());
                };
                fewest = fewest.min(stage.pinned.len());
            }
        });
        let Invariants { never, best_try, .. } = invariants_of(&position);
        assert_eq!(after(&position, &best_try).pinned().len(), fewest, "{position}");
        assert_eq!(never - facts, never, "{position}");
    }
    assert!(deals.len() > 5);
}
