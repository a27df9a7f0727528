//! Boxes hold every position that can be reached.

use super::{board_of, for_seeds, has_finished_suit, oracle, solve, unlimited};
use crate::rules::{Position, SuitSet};
use crate::search::model::board::Support;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox, holding};

impl Goal for fn(&LabelBox) -> bool {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        self(label_box)
    }
}

fn is_called_lost(position: &Position) -> bool {
    let (board, pins) = board_of(position);
    let mut win: fn(&LabelBox) -> bool = |label_box| label_box.stage.gone == SuitSet::DECK;
    unlimited(|budget| Boxes::new(&pins).order(LabelBox::of(&board, &pins), &mut win, budget))
        .is_none()
}

/// Checks each reachable position, if there are at most `most`. It counts them, and those in which
/// a suit has gone since the start.
fn compare(position: &Position, most: usize) -> [u64; 2] {
    let Some(reached) = oracle::reachable(position, most) else { return [0, 0] };
    let (start, pins) = board_of(position);
    // With a goal that is never met, every box ends up among the dead.
    let (mut boxes, mut never): (_, fn(&LabelBox) -> bool) = (Boxes::new(&pins), |_| false);
    unlimited(|budget| boxes.order(LabelBox::of(&start, &pins), &mut never, budget));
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

/// Closing can bring back what a move has lost, so this looks at each box before it is closed.
#[test]
fn boxes_hold_the_position_after_each_move_out_of_a_stage() {
    let [lifts, suits] = for_seeds(600, |random| {
        let (mut position, mut moves) = random.game();
        if random.below(2) == 0 {
            moves = solve(&position).moves;
        }
        let mut counts = [0, 0];
        for mv in moves {
            let (board, pins) = board_of(&position);
            let mut label_box = LabelBox::of(&board, &pins);
            label_box.close();
            board.for_each_step(|step| {
                let next = match step.to {
                    Support::GONE => label_box.after_finish(step.card, &pins),
                    _ if !board.pinned().contains(step.card) => return,
                    _ => label_box
                        .allows_lift(step.card)
                        .then(|| label_box.after_lift(step.card, &pins)),
                };
                let child = board.after(step, &pins);
                assert!(
                    next.is_some_and(
                        |next| next.stage == child.stage() && holding(&child)(&next.labels)
                    ),
                    "{step:?} in {position}"
                );
                counts[usize::from(step.to == Support::GONE)] += 1;
            });
            position.play(mv).unwrap();
        }
        counts
    });
    assert!(lifts > 10_000 && suits > 500, "{lifts} {suits}");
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
