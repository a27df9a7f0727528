//! Verdicts, and each proof of a loss on its own.

use super::{after, board_of, for_seeds, has_finished_suit, oracle, rows, solve, unlimited};
use crate::rules::examples::deal;
use crate::rules::{CardSet, Deal, Position, SuitSet};
use crate::search::model::census::Census;
use crate::search::model::line::to_step;

use crate::search::proofs::boxes::{Boxes, LabelBox};
use crate::search::proofs::counting::Counting;
use crate::search::proofs::sets::Sets;
use crate::{Budget, Limit, Limits, Solver, Verdict};

/// A goal that every box meets, so that boxes prune nothing.
const ANYWHERE: fn(&LabelBox) -> bool = |_| true;

/// How many positions the sets hold when no stage is skipped, and whether the win is one. The
/// search turns breadth first once it has had `depth_first` nodes.
fn cover_with_sets(position: &Position, depth_first: u64) -> (u128, bool) {
    let (board, pins) = board_of(position);
    unlimited(|budget| {
        let (mut sets, mut boxes) = (Sets::new(board, &pins, budget)?, Boxes::new(&pins));
        sets.breadth_first = depth_first == 0;
        let mut won = position.is_won();
        while let Some(stage) = sets.advance(&mut boxes, &mut { ANYWHERE }, budget)? {
            won |= stage.gone == SuitSet::DECK;
            sets.breadth_first = budget.nodes() >= depth_first;
        }
        Ok((sets.positions(budget)?, won))
    })
}

fn is_alive(position: &Position) -> bool {
    let (board, pins) = board_of(position);
    let census = Census::new(&pins, board.pinned());
    unlimited(|budget| Counting::default().is_alive(&census, &pins, budget))
}

/// Each case is a winnable position with a losing move, and every position one move on.
#[test]
fn verdicts_at_the_border_hold_against_the_unpruned_search() {
    let [wins, losses, too_large, finished, gone] = for_seeds(2000, |random| {
        let [won, _] = random.border();
        let mut positions = Vec::from_iter(won.legal_moves().iter().map(|&mv| after(&won, &[mv])));
        positions.push(won);
        positions.sort_by_key(oracle::key);
        positions.dedup_by_key(|position| oracle::key(position));
        let mut counts = [0; 5];
        for position in &positions {
            let outcome = solve(position);
            let kind = match outcome.verdict {
                Verdict::Winnable => {
                    assert!(after(position, &outcome.moves).is_won(), "{position}");
                    0
                }
                Verdict::Unwinnable => oracle::reachable(position, 1500).map_or(2, |reached| {
                    assert!(!reached.iter().any(Position::is_won), "{position}");
                    1
                }),
                Verdict::Unknown => panic!("{position} is undecided"),
            };
            counts[kind] += 1;
            counts[3] += u64::from(kind < 2 && has_finished_suit(position));
            counts[4] += u64::from(kind < 2 && position.foundations().count() > 0);
        }
        counts
    });
    println!(
        "{wins} wins replayed and {losses} losses confirmed, {finished} with a finished suit on \
         the table and {gone} with one gone; {too_large} more losses were too large to visit"
    );
    assert!(losses > 2 * too_large && finished > 5 && gone > 50);
}

/// Without probes, each of these takes over four million nodes.
#[test]
fn probes_shorten_the_search_for_a_hard_win() {
    for id in ["ms322661716", "ms490722921"] {
        let position = id.parse::<Deal>().unwrap().position();
        let outcome = solve(&position);
        assert!(after(&position, &outcome.moves).is_won() && outcome.nodes < 3_000_000, "{id}");
    }
}

/// Hill-climbing found these. They are decided in the late rounds, where sets go breadth first.
#[test]
fn the_hardest_wins_are_found() {
    for layout in [
        "9C KC 9S 3S JH 4H 2C 7C | 6S 6D 9D 4D 7D 2H 8H KD | 4S 5D 7H 3D TH TC TD QH | \
         QD 3C 8D 6H AS 8C 8S | 9H QS 4C 2D 7S KH | QC TS JS 6C 2S | JC 3H AD JD | 5S 5C KS | 5H AC | AH",
        "9C KS 9S 9D JH 4H 2C 2S | 6S 6D 9H 5S 7D 2H 8H KH | 4S 5D 7H 3D TH TD TC QC | \
         QD 3C 8D 6H AS 8C 8S | 3S QS 4C 2D 7S KD | QH TS JS 6C 7C | JC 3H AD JD | 4D 5C KC | 5H AC | AH",
    ] {
        let position = layout.parse().unwrap();
        assert!(after(&position, &solve(&position).moves).is_won(), "{position}");
    }
}

#[test]
fn counting_allows_every_lift_that_is_legal() {
    let [lifts] = for_seeds(4000, |random| {
        let (mut position, mut moves) = random.game();
        if random.below(2) == 0 {
            moves = solve(&position).moves;
        }
        // One set of pins serves the whole game, so that suits leave without the stage knowing.
        let (mut board, pins) = board_of(&position);
        let (mut census, mut lifts) = (Census::new(&pins, board.pinned()), 0);
        for mv in moves {
            board.for_each_step(|step| {
                let lifted = board.pinned() & CardSet::of(step.card);
                assert_eq!(
                    lifted - census.possible_lifts(),
                    CardSet::EMPTY,
                    "{step:?} in {position}"
                );
                lifts += u64::from(!lifted.is_empty());
            });
            assert!(board.empty_columns() <= census.spare(), "{position}");
            let step = to_step(&position, mv);
            if board.pinned().contains(step.card) {
                census = census.after_lift(step.card, &pins);
            }
            board = board.after(step, &pins);
            position.play(mv).unwrap();
        }
        [lifts]
    });
    assert!(lifts > 100_000);
}

#[test]
fn counting_never_calls_a_position_on_a_winning_line_lost() {
    let [proved] = for_seeds(2000, |random| {
        let [mut won, lost] = random.border();
        for mv in solve(&won).moves {
            assert!(is_alive(&won), "{won}");
            won.play(mv).unwrap();
        }
        [u64::from(!is_alive(&lost))]
    });
    assert!(proved > 500, "counting should prove many of the losses, not {proved}");
}

/// Whether `position` was small enough to compare.
fn compare_counts(position: &Position, most: usize) -> bool {
    let Some(reached) = oracle::reachable(position, most) else { return false };
    let won = reached.iter().any(Position::is_won);
    for depth_first in [0, 300, u64::MAX] {
        let covered = cover_with_sets(position, depth_first);
        assert_eq!(covered, (reached.len() as u128, won), "{position}");
    }
    true
}

#[test]
fn sets_hold_exactly_the_reachable_positions() {
    let [compared] =
        for_seeds(1500, |random| [u64::from(compare_counts(&random.border()[1], 3000))]);
    assert!(compared > 1000);
}

#[test]
fn the_counts_are_exact_through_foundation_moves() {
    let [compared] = for_seeds(200, |random| {
        let is_wanted =
            |position: &Position| has_finished_suit(position) && solve(position).moves.is_empty();
        let position = std::iter::repeat_with(|| random.layout()).find(is_wanted).unwrap();
        [u64::from(compare_counts(&position, 10_000))]
    });
    assert!(compared > 100, "{compared}");
}

#[test]
fn sets_give_the_line_to_a_position_of_every_stage() {
    let [lines, past_a_foundation_move] = for_seeds(100, |random| {
        let position = random.start();
        let (start, pins) = board_of(&position);
        let mut counts = [0, 0];
        unlimited(|budget| {
            let (mut sets, mut boxes) = (Sets::new(start, &pins, budget)?, Boxes::new(&pins));
            while budget.nodes() < 80_000
                && sets.advance(&mut boxes, &mut { ANYWHERE }, budget)?.is_some()
            {
                sets.breadth_first = budget.nodes() > 40_000;
                let goal = sets.tidiest_entry(budget)?;
                assert_eq!(start.after_legal(&sets.line_to(goal, budget)?, &pins), Some(goal));
                counts = [counts[0] + 1, counts[1] + u64::from(goal.gone() != start.gone())];
            }
            Ok(counts)
        })
    });
    assert!(lines > 500 && past_a_foundation_move > 20);
}

#[test]
fn sets_count_the_positions_of_hard_deals() {
    let mut counted = 0;
    for row in rows(include_str!("data/hard.tsv")) {
        if let [number, verdict, count] = &row[..]
            && verdict == "unwinnable"
        {
            let position = deal(number.parse().unwrap());
            assert_eq!(
                cover_with_sets(&position, u64::MAX),
                (count.parse().unwrap(), false),
                "deal {number}"
            );
            counted += 1;
        }
    }
    assert!(counted > 20);
}

/// Thousands of orders of lifts lead to the same few hundred stages.
#[test]
fn the_hardest_deal_is_decided_without_a_visit_for_each_order() {
    let outcome = solve(&deal(58_792_144));
    assert_eq!(outcome.verdict, Verdict::Unwinnable);
    assert!(outcome.nodes < 3_000_000, "{}", outcome.nodes);
}

#[test]
fn a_limit_gives_unknown_and_leaves_the_solver_as_it_was() {
    for_seeds(300, |random| {
        let position = &random.border()[random.below(2)];
        let full = solve(position);
        let nodes = random.below(full.nodes as usize) as u64;
        let mut solver = Solver::default();
        let mut within = |limits| solver.solve(position, &mut Budget::new(limits, &mut || false));

        let cut = within(Limits { nodes: Some(nodes), ..Limits::default() });
        assert_eq!(cut.nodes, nodes);
        if cut.moves.len() <= crate::search::tuning::outliers::LONG {
            assert_eq!((cut.verdict, cut.limit), (Verdict::Unknown, Some(Limit::Nodes)));
        }
        let squeezed = within(Limits { memory: Some(random.below(300_000)), ..Limits::default() });
        assert!(squeezed.verdict == full.verdict || squeezed.limit == Some(Limit::Memory));
        let again = within(Limits { nodes: Some(full.nodes), ..Limits::default() });
        assert_eq!(
            (again.verdict, &again.moves, again.nodes),
            (full.verdict, &full.moves, full.nodes)
        );
        []
    });
}
