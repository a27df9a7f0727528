//! Reviews, the verdicts of moves, and grades.

use super::{after, for_seeds, rows, solve, unlimited};
use crate::rules::examples::deal;
use crate::{Mistake, Record, Review, Solver, Turn, Verdict};

#[test]
fn review_and_verdicts_agree_with_solving_every_position() {
    let [thrown_away] = for_seeds(300, |random| {
        let (start, moves) = random.game();
        let verdict_after = |moves: &[_]| solve(&after(&start, moves)).verdict;
        let first_lost = (0..=moves.len())
            .find(|&played| verdict_after(&moves[..played]) == Verdict::Unwinnable);
        let mut record = Record::new(start.clone(), None);
        moves.iter().for_each(|&mv| record.play_turn(&[mv], Turn::New).unwrap());
        let Mistake { index, better, .. } =
            match unlimited(|budget| Ok(Solver::default().review(&record, budget))) {
                Review::ThrownAway(mistake) => *mistake,
                review => {
                    let is_lost = matches!(review, Review::LostFromStart { .. });
                    assert!(is_lost || matches!(review, Review::Won | Review::Winnable));
                    assert_eq!(first_lost, is_lost.then_some(0));
                    return [0];
                }
            };
        assert_eq!(Some(index + 1), first_lost, "{start}");
        let position = after(&start, &moves[..index]);
        assert_eq!(solve(&after(&position, &[better])).verdict, Verdict::Winnable);
        for (mv, verdict) in unlimited(|budget| Ok(Solver::default().verdicts(&position, budget))) {
            assert_eq!(verdict, solve(&after(&position, &[mv])).verdict, "{mv} in {position}");
        }
        [1]
    });
    assert!(thrown_away > 30);
}

#[test]
fn the_simulated_player_wins_as_often_as_in_the_first_release() {
    let rows = rows(include_str!("data/grades.tsv"));
    for row in &rows {
        let position = deal(row[0].parse().unwrap());
        let wins = unlimited(|budget| Solver::default().simulated_wins(&position, budget));
        assert_eq!(wins, row[1].parse().ok(), "deal {}", row[0]);
    }
    assert_eq!(rows.len(), 50);
}
