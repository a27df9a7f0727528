//! Every number that was tuned by measurement, by the search that uses it.
//!
//! They change lines, nodes and times, but no verdict and no grade. `tests/nodes.rs` shows whether a
//! change has altered a search.

/// Which method runs when, and for how long.
pub mod schedule {
    /// How many positions in a row the finder may expand without a new lift. It grows with the rounds.
    pub const GUIDED_PATIENCE: usize = 48;
    /// How far the weights of each round may stray from the fitted ones.
    pub const SHAKE_PERCENT: i32 = 57;
    /// In the first round, boxes look this many lifts beyond where the finder stuck.
    pub const LOOKAHEAD: i32 = 2;
    /// Or until this many columns can be empty.
    pub const ENOUGH_ROOM: usize = 3;
    /// The finder makes this many lifts of an order, and then chooses for itself again.
    pub const LIFTS_TO_FOLLOW: usize = 4;
    /// From this round on, sets take turns with the rounds.
    pub const SETS_FROM_ROUND: usize = 8;
    /// They get this many nodes for each that the rounds have had, as the hardest boards are losses.
    pub const SETS_SHARE: i64 = 4;
    /// From this round on, a loss is the likelier verdict. Sets go breadth first, so that they close
    /// each stage once, and their share grows with every round.
    pub const LATE_ROUND: usize = 18;
    /// Boxes then stop at this many empty columns, as roomier ones are costly and seldom dead.
    pub const LATE_ROOM: usize = 2;
    /// The fewest nodes that are worth giving them at a time.
    pub const SETS_TURN: u64 = 2000;
    /// Probes begin after so many nodes of rounds and sets, and then get one node in so many.
    pub const FIRST_PROBE: u64 = 1_100_000;
    pub const PROBE_SHARE: u64 = 6;
}

/// Sprints.
pub mod sprint {
    /// For each kind, the most positions that it expands, and its greed.
    pub const HASTY: (usize, i32) = (300, 9);
    pub const CAREFUL: (usize, i32) = (1000, 0);
    /// From so many spare columns on, a careful sprint too forces lifts onto true parents, and takes a
    /// stage to be alive.
    pub const ROOMY: i32 = 2;
    /// A win of no more moves is not worth trimming.
    pub const TIDY: usize = 79;
}

/// The size of the finder's attempts and tables.
pub mod finder {
    /// An attempt visits at most this many positions, and twice its patience.
    pub const POSITIONS: usize = 260;
    /// However patient it is. Positions and stages are numbered in 16 bits.
    pub const MOST_POSITIONS: usize = 30_000;
    pub const CHOICES_PER_POSITION: usize = 12;
    pub const STAGES_PER_POSITION: usize = 2;
    /// All but the most patient attempts have so many, and so can share their counts of visits.
    pub const STAGE_SLOTS: usize = 2048;
}

/// Shortening a win that is far too long.
pub mod outliers {
    /// About one win of a deal in a thousand is longer.
    pub const LONG: usize = 125;
    /// Sprints start from every so many steps of the line.
    pub const SPRINT_EVERY: usize = 6;
    /// That of the first sweep. Each later one is wider by half of this.
    pub const SWEEP_WIDTH: usize = 60;
    /// The most that all the sweeps may spend.
    pub const SWEEP_NODES: u64 = 300_000;
}

/// The counting proof.
pub mod counting {
    /// A stage with this many spare columns is all but never dead, so it is taken to be alive.
    pub const SPARE_TO_BE_ALIVE: i32 = 4;
}

/// The turns of the search for a shortest win.
pub mod shortest {
    /// For each level of deadlines, how many visits to a stage make it worth working out.
    pub const WORTH: [u32; 2] = [10, 100];
    /// The nodes that the complete search gets before the first sweep.
    pub const FIRST_TURN: u64 = 40_000;
    pub const FIRST_WIDTH: usize = 80;
    pub const MOST_WIDTH: usize = 100_000;
    /// After a sweep, a line this far above the bound is the sign of a tight deal.
    pub const TIGHT_GAP: usize = 14;
    /// The complete search gets so many nodes for each of the last sweep: the first if that gained,
    /// and the second if it did not.
    pub const SHARES: (u64, u64) = (10, 25);
}

/// Sweeps.
pub mod sweep {
    /// What each doubling of the positions chosen in a stage adds to the cost of the next. Without it
    /// a sweep fills with the shuffles of a few stages, and dies with them.
    pub const CROWDING: i32 = 60;
    /// The price of each move made, on a usual deal.
    pub const PER_MOVE: i32 = 80;
    /// The queue tells costs apart by this much, from so far below that of the start.
    pub const GRAIN: i32 = 8;
    pub const MOST_GAIN: i32 = 4000;
}

/// The stages that sweeps meet.
pub mod stages {
    /// With so much room, a loose card that can join its true parent must. Beyond that, each spare
    /// column more halves the width, as there is ever less to go wrong.
    pub const ROOMY: i32 = 2;
    pub const MOST_HALVINGS: i32 = 3;
    /// Rating so many steps takes about as long as a node of the complete search.
    pub const STEPS_PER_NODE: usize = 3;
}

/// Hints.
pub mod hints {
    /// What the first adviser may spend on a position: about a fifth of a second.
    pub const PROOF_NODES: u64 = 1_000_000;
    /// And the second, which may have to look at a dozen positions.
    pub const GUESS_NODES: u64 = 100_000;
}

/// The notes of a game.
pub mod notes {
    /// What they get with neither a time limit nor a node limit: a few seconds' worth.
    pub const NODES: u64 = 20_000_000;
    /// What a position gets at first, and at least however many before it were left unproved.
    pub const FIRST_TURN: u64 = 2_000_000;
    pub const LEAST_TURN: u64 = 100_000;
}

/// The scout.
pub mod scout {
    /// The positions that a search may expand in vain, for each round so far.
    pub const PATIENCE: usize = 60;
    /// How far the weights of each attempt may stray from the fitted ones.
    pub const SHAKE_PERCENT: i32 = 70;
    /// The finder makes this many lifts of an order before boxes are asked again.
    pub const LIFTS_TO_FOLLOW: usize = 4;
}

/// The beam that shortens a best try.
pub mod lift_beam {
    /// How many positions are kept at each depth.
    pub const WIDTH: usize = 100;
    /// It gives up after so many moves without getting further.
    pub const PATIENCE: usize = 12;
}
