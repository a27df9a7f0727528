"""Shows that the Rust tests can fail: breaks each rule of a proof in turn, in a copy of the source.

python tools/break_proofs.py [WORD...]    all the rules, or those whose name has one of the words
python tools/break_proofs.py --check      only that each text to replace is still there
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = "rust/core/src"

# The rule, its file, the text and what replaces it, and the tests that should notice.
BREAKS = [
    (
        "counting: a wholly loose suit frees a column",
        "search/model/census.rs",
        "+ wholly_loose.len()",
        "",
        "counting_allows",
    ),
    (
        "counting: a lifted run may be longer than one card",
        "search/model/census.rs",
        "ends | (ends & links).climb(links)",
        "ends",
        "counting_allows",
    ),
    (
        "counting: a finished king needs no room",
        "search/model/census.rs",
        " | self.finishing_kings()",
        "",
        "counting_allows",
    ),
    (
        "counting: one spare column pays for one want",
        "search/model/census.rs",
        "(lands | heads)",
        "(lands & heads)",
        "counting_allows",
    ),
    (
        "counting: every possible lift is tried",
        "search/proofs/counting.rs",
        "(lifts - cheap)",
        "(lifts - lifts)",
        "counting_never",
    ),
    (
        "boxes: a card heads a run with its true child on it",
        "search/proofs/boxes/label_box.rs",
        "summary.open[i].min(summary.linked[i] + *heading)",
        "summary.open[i]",
        "boxes_hold",
    ),
    (
        "boxes: a move may take the last column",
        "search/proofs/boxes/label_box.rs",
        "room.min(4) + 1",
        "room.min(4)",
        "boxes_hold",
    ),
    (
        "boxes: more room calls for another pass",
        "search/proofs/boxes/label_box.rs",
        "label_box.spare == spare",
        "label_box.spare >= spare",
        "boxes_hold",
    ),
    (
        "boxes: one card's move can allow another's",
        "search/proofs/boxes/label_box.rs",
        "(labels | reached, 1)",
        "(labels | reached, 4)",
        "boxes_hold",
    ),
    (
        "boxes: a lift may go to the ground",
        "search/proofs/boxes/label_box.rs",
        "self.summaries[at].least < room",
        "false",
        "boxes_hold",
    ),
    (
        "boxes: a lift keeps the higher labels that fit",
        "search/proofs/boxes/label_box.rs",
        "before.summaries[above].least + left",
        "before.summaries[above].least",
        "boxes_hold",
    ),
    (
        "boxes: a lift keeps the labels in which its run goes on",
        "search/proofs/boxes/label_box.rs",
        "| fitting(going + before.heading[below][i]) & Labels::resting(suit, suit)",
        "",
        "boxes_hold",
    ),
    (
        "boxes: a lift keeps the labels below its run",
        "search/proofs/boxes/label_box.rs",
        "fitting(ended)",
        "fitting(ended + 1) | Labels::at_most(rank.least)",
        "boxes_hold",
    ),
    (
        "boxes: a lift uncovers a seat",
        "search/proofs/boxes/label_box.rs",
        "after.blocked -= uncovered;",
        "",
        "boxes_hold",
    ),
    (
        "boxes: an uncovered seat allows new moves",
        "search/proofs/boxes/label_box.rs",
        ".closed_below = [0; 4];",
        ".least += 0;",
        "boxes_hold",
    ),
    (
        "boxes: a suit may go up with no room to spare",
        "search/proofs/boxes/label_box.rs",
        "if left < 0",
        "if left < 1",
        "boxes_hold",
    ),
    (
        "boxes: a foundation move keeps the labels that fit",
        "search/proofs/boxes/label_box.rs",
        " + left as i8",
        "",
        "boxes_hold",
    ),
    (
        "boxes: a box is skipped only within a dead one",
        "search/proofs/boxes/label_box.rs",
        ".all(|(&inner, &outer)|",
        ".any(|(&inner, &outer)|",
        "boxes_hold",
    ),
    (
        "sets: a moved set is closed again",
        "search/proofs/sets/moves.rs",
        "this.close(child, below, budget)?)",
        "child)",
        "sets_hold",
    ),
    (
        "sets: what one card has sent says nothing of another",
        "search/proofs/sets/moves.rs",
        "&mut sent[usize::from(suit)]",
        "&mut sent[0]",
        "sets_hold",
    ),
    (
        "sets: a move is skipped only if its edge has the same child",
        "search/proofs/sets/moves.rs",
        "if before != edge.child {",
        "if before.is_empty() {",
        "sets_hold",
    ),
    (
        "sets: ten cards may be on the ground",
        "search/proofs/sets/mod.rs",
        "COLUMNS as i32;",
        "COLUMNS as i32 - 1;",
        "sets_hold",
    ),
    (
        "sets: a set is skipped only within a closed one",
        "search/proofs/sets/mod.rs",
        "? != known",
        "? == entries",
        "sets_hold",
    ),
    (
        "sets: every way into a stage waits for its turn",
        "search/proofs/sets/mod.rs",
        "union(self.waiting[at].1, entries,",
        "union(Set::EMPTY, entries,",
        "sets_hold",
    ),
    (
        "sets: a pinned king may go up",
        "search/model/census.rs",
        "self.seats() & self.loose.kings",
        "self.loose & self.loose.kings",
        "exact_through",
    ),
    (
        "schedule: a dead box further on is no loss",
        "search/schedule.rs",
        "None if path.back() => {}",
        "None if path.back() && false => {}",
        "proofs::",
    ),
    (
        "schedule: a sprint that fails proves nothing",
        "search/schedule.rs",
        "None => self.play_rounds(start, budget),",
        "None => Ok(Decision::Lost),",
        "proofs::",
    ),
    (
        "schedule: a probe that is lost proves nothing",
        "search/schedule.rs",
        "Some(Decision::Won(rest)) = decision else { return Ok(None) };",
        "Some(Decision::Won(rest)) = decision else { return Ok(decision) };",
        "proofs::",
    ),
    (
        "shortest: a useful lift uses up no slack",
        "search/shortest/bound.rs",
        "i32::from(!useful.contains(card))",
        "1",
        "deadlines_never",
    ),
    (
        "losses: any new lift is news",
        "reach/query.rs",
        "!(self.unmoved - pinned).is_empty()",
        "(self.unmoved - pinned).len() > 1",
        "losses::the_invariants_are",
    ),
    (
        "losses: the scout notes only what a position shows",
        "search/proofs/facts.rs",
        "liftable.only_if(empty_column)",
        "liftable",
        "losses::sets_show",
    ),
    (
        "losses: one more lift is further",
        "reach/query.rs",
        "Lifts::More => pinned.len() <",
        "Lifts::More => pinned.len() + 1 <",
        "losses::a_query",
    ),
    (
        "losses: other lifts are further too",
        "reach/query.rs",
        "!(left - pinned).is_empty())",
        "pinned.len() < left.len())",
        "losses::a_query",
    ),
    (
        "losses: a box with a column to spare may show one empty",
        "search/proofs/boxes/label_box.rs",
        "wanted.empty_column && self.spare > 0",
        "wanted.empty_column && self.spare > 1",
        "losses::boxes_hide",
    ),
    (
        "losses: a box may show a card open with no room left",
        "search/proofs/boxes/label_box.rs",
        "open[i] <= self.spare",
        "open[i] < self.spare",
        "losses::boxes_hide",
    ),
    (
        "losses: a box may show a run with no room left",
        "search/proofs/boxes/label_box.rs",
        "self.heading[at][i] <= self.spare",
        "self.heading[at][i] < self.spare",
        "losses::boxes_hide",
    ),
    (
        "losses: a box may show a card joined with no room left",
        "search/proofs/boxes/label_box.rs",
        "linked[i] <= self.spare",
        "linked[i] < self.spare",
        "losses::boxes_hide",
    ),
    (
        "losses: a box may show a lift into the last column",
        "search/proofs/boxes/label_box.rs",
        "self.heading[at][i] < self.spare",
        "self.heading[at][i] + 1 < self.spare",
        "losses::boxes_hide",
    ),
    (
        "losses: a box may show a lift onto a card with no room left",
        "search/proofs/boxes/label_box.rs",
        "Labels::at_most(self.room_to_lift(card))",
        "Labels::at_most(self.room_to_lift(card) - 1)",
        "losses::boxes_hide",
    ),
    (
        "losses: a set shows no card open behind a pinned one",
        "search/proofs/sets/facts.rs",
        "(node.blocked | label.covers())",
        "label.covers()",
        "losses::sets_show",
    ),
    (
        "losses: a set shows the runs that go on upwards",
        "search/proofs/sets/facts.rs",
        "facts.heading |= heading.true_parents();",
        "",
        "losses::sets_show",
    ),
    (
        "losses: a set shows a lift to the ground only with room",
        "search/proofs/sets/facts.rs",
        "self.seen.of(diagram, with_room, budget)",
        "self.seen.of(diagram, all, budget)",
        "losses::sets_show",
    ),
    (
        "losses: a shorter best try makes the same lifts",
        "reach/best_try.rs",
        "if end.pinned() == left {",
        "if end.pinned().len() <= left.len() + 1 {",
        "losses::the_invariants_are",
    ),
    (
        "shortest: keys are exact",
        "search/model/board.rs",
        "self.planes.map(CardSet::bits)",
        "[0, 0, self.planes[2].bits() | 1]",
        "lengths_equal",
    ),
    (
        "shortest: a lift onto a front card is not wasted",
        "search/shortest/waste.rs",
        "(front | loose).true_children()",
        "loose.true_children()",
        "knows_nothing",
    ),
    (
        "shortest: any card of a deadlock may go first",
        "search/shortest/waste.rs",
        "deadlock(front, loose, waste.pins).iter()",
        "deadlock(front, loose, waste.pins).iter().take(1)",
        "deadlock",
    ),
    (
        "shortest: only an exact waste is final",
        "search/shortest/waste.rs",
        "least <= most || least == DEAD",
        "true",
        "ever_higher_limits",
    ),
    (
        "shortest: a lift may be a late card's move",
        "search/shortest/deadlines.rs",
        "(lifts + extra) as usize)] - paid",
        "(lifts + extra) as usize)]",
        "stood_for",
    ),
    (
        "shortest: the end of a run wakes the cards that could land on it",
        "search/shortest/sleep.rs",
        "end: board.end_of_run(card)",
        "end: CardSet::EMPTY",
        "asleep",
    ),
    (
        "shortest: an uncovered card wakes its true child",
        "search/shortest/sleep.rs",
        "self.failed - self.uncovered.true_children()",
        "self.failed",
        "asleep",
    ),
    (
        "shortest: the only empty column wakes every card",
        "search/shortest/sleep.rs",
        "board.empty_columns() == 0",
        "false",
        "asleep",
    ),
    (
        "shortest: of a run that moved, only the head is sure to sleep",
        "search/shortest/sleep.rs",
        "moved: CardSet::of(card)",
        "moved: CardSet::of(card) | board.end_of_run(card)",
        "asleep",
    ),
    (
        "shortest: a card that is still to be tried is awake",
        "search/shortest/complete.rs",
        "board.movable() - to_try",
        "board.movable() | to_try",
        "shortest::",
    ),
    (
        "shortest: a king that is asleep may still go up",
        "search/shortest/complete.rs",
        "(board.joins() - sleep.joins()) | board.finished()",
        "(board.joins() | board.finished()) - sleep.joins()",
        "shortest::",
    ),
    (
        "shortest: a failure proves only one move more",
        "search/shortest/complete.rs",
        "at_least += 1",
        "at_least += 2",
        "shortest::",
    ),
    (
        "shortest: a position that has not failed yet is not ruled out",
        "search/shortest/complete.rs",
        "known.at_least.max(moves)",
        "known.at_least.max(moves + 1)",
        "shortest::",
    ),
    (
        "shortest: a move may bring the win nearer",
        "search/shortest/ruler.rs",
        ".saturating_sub(moves)",
        ".saturating_sub(moves - 1)",
        "distances::",
    ),
    (
        "shortest: a run takes its open card to the new column",
        "search/shortest/columns.rs",
        "(COLUMNS as u8, to, to)",
        "(COLUMNS as u8, to, self.0[end])",
        "shortest::",
    ),
    (
        "shortest: a front card is a seat in time",
        "search/shortest/deadlines.rs",
        "(census.with_true_seat(), usize",
        "(census.loose.true_children(), usize",
        "deadlines_never",
    ),
    (
        "shortest: a late card that moves is late no more",
        "search/shortest/deadlines.rs",
        "self.0.map(|late| late - CardSet::of(card))",
        "self.0.map(|late| late - CardSet::of(card).only_if(false))",
        "deadlines_never",
    ),
]


def fails(copy: Path, tests: str) -> bool:
    build = ["cargo", "test", "--quiet", "--package", "simple-simon-core", "--lib"]
    environment = {**os.environ, "CARGO_PROFILE_TEST_OPT_LEVEL": "1", "RUSTFLAGS": "-Awarnings"}
    subprocess.run([*build, "--no-run"], cwd=copy, env=environment, check=True)
    # A broken proof can make other cases search for ever, so stop at the first failure.
    with subprocess.Popen(
        [*build, tests, "--", "--nocapture"],
        cwd=copy,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        noticed = any("panicked" in line for line in process.stderr or ())
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return noticed


def is_noticed(copy: Path, file: str, old: str, new: str, tests: str) -> bool:
    path = copy / SOURCE / file
    source = path.read_text("utf-8")
    path.write_text(source.replace(old, new), "utf-8")
    noticed = fails(copy, tests)
    path.write_text(source, "utf-8")
    return noticed


def main() -> int:
    for _, file, old, _, _ in BREAKS:
        if (ROOT / SOURCE / file).read_text("utf-8").count(old) != 1:
            sys.exit(f"{file} should hold {old!r} exactly once")
    words, missed = sys.argv[1:] or [""], 0
    if words == ["--check"]:
        return 0
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            ROOT / "rust", Path(folder, "rust"), ignore=shutil.ignore_patterns("target")
        )
        for name in "Cargo.toml", "Cargo.lock":
            shutil.copy(ROOT / name, folder)
        chosen = [rule for rule in BREAKS if any(word in rule[0] for word in words)]
        for tests in sorted({rule[-1] for rule in chosen}):
            if fails(Path(folder), tests):
                sys.exit(f"the tests {tests!r} fail with no rule broken")
        for rule, file, old, new, tests in chosen:
            noticed = is_noticed(Path(folder), file, old, new, tests)
            print("noticed:" if noticed else "MISSED: ", rule, flush=True)
            missed += not noticed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
