//! Boxes hold every position that can be reached.

use super::{board_of, for_seeds, has_finished_suit, oracle, solve, unlimited};
use crate::rules::{Position, SuitSet};
use crate::solver::proofs::boxes::{Boxes, Goal, Region};

impl Goal for fn(&Region) -> bool {
    fn is_met(&self, region: &Region) -> bool {
        self(region)
    }
}

fn is_called_lost(position: &Position) -> bool {
    let (board, pins) = board_of(position);
    let mut win: fn(&Region) -> bool = |region| region.stage.gone == SuitSet::DECK;
    unlimited(|budget| Boxes::new(&pins).order(Region::of(&board, &pins), &mut win, budget))
        .is_none()
}

/// Checks each reachable position, if there are at most `most`. It counts them, and those in which
/// a suit has gone since the start.
fn compare(position: &Position, most: usize) -> [u64; 2] {
    let Some(reached) = oracle::reachable(position, most) else { return [0, 0] };
    let (start, pins) = board_of(position);
    // With a goal that is never met, every box ends up among the dead.
    let (mut boxes, mut never): (_, fn(&Region) -> bool) = (Boxes::new(&pins), |_| false);
    unlimited(|budget| boxes.order(Region::of(&start, &pins), &mut never, budget));
    let boards = reached.iter().map(|later| (later, board_of(later).0));
    boards.fold([0, 0], |[all, finished], (later, board)| {
        assert!(boxes.is_dead(&board), "{later} from {position}");
        [all + 1, finished + u64::from(board.gone() != start.gone())]
    })
}

#[test]
fn boxes_hold_every_position_that_the_plain_search_reaches() {
    let [positions, _] = for_seeds(1200, |random| compare(&random.border()[1], 3000));
    assert!(positions > 100_000, "{positions}");
}

#[test]
fn boxes_hold_every_position_through_foundation_moves() {
    let [_, after_a_suit_went] = for_seeds(200, |random| {
        let is_wanted =
            |position: &Position| has_finished_suit(position) && solve(position).moves.is_empty();
        compare(&std::iter::repeat_with(|| random.layout()).find(is_wanted).unwrap(), 5000)
    });
    assert!(after_a_suit_went > 5000, "{after_a_suit_went}");
}

#[test]
fn boxes_never_call_a_position_on_a_winning_line_lost() {
    let [losses, proved] = for_seeds(400, |random| {
        let [mut won, lost] = random.border();
        for mv in solve(&won).moves {
            assert!(!is_called_lost(&won), "{won}");
            won.play(mv).unwrap();
        }
        [1, u64::from(is_called_lost(&lost))]
    });
    assert!(100 * proved > 97 * losses, "boxes should prove nearly all losses, not {proved}");
}
