//! What a part of a program may do. A flag that is not set is a promise; one that is set is only a possibility.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u32 {
        /// Makes cards or piles.
        const CREATES = 1;
        /// Changes where cards lie, shuffles and riffles included.
        const MOVES = 1 << 1;
        /// Turns cards over, whichever way they lay.
        const TURNS = 1 << 2;
        /// Deals `face up` or `face down`.
        const LAYS = 1 << 3;
        const SHUFFLES = 1 << 4;
        const RIFFLES = 1 << 5;
        const INVERTS = 1 << 6;
        const CHOOSES = 1 << 7;
        const CHOOSES_IN_SECRET = 1 << 8;
        /// Has a `repeat any`.
        const REPEATS_FREELY = 1 << 9;
        /// Has a `while`, which alone can keep a run from ending.
        const LOOPS_WHILE = 1 << 10;
        /// Depends on how many cards a pile holds, other than to move them.
        const READS_SIZE = 1 << 11;
        /// Takes physical cards from a pile as values, or finds where one lies. That alone shows no face.
        const READS_PILE = 1 << 12;
        const READS_FACE = 1 << 13;
        const READS_SIDE = 1 << 14;
        const ASSIGNS = 1 << 15;
        const ASKS = 1 << 16;
        const SAYS = 1 << 17;
        const ASSUMES = 1 << 18;
        const CLAIMS = 1 << 19;
        const REPORTS = 1 << 20;
        /// Can end the run with a failure or an error.
        const MAY_FAIL = 1 << 21;
        const GLIMPSES = 1 << 22;
        /// Has a `claim determines(…)`, which no single run can break.
        const DETERMINES = 1 << 23;

        const MIXES = Self::SHUFFLES.bits() | Self::RIFFLES.bits();
        /// Leaves something to chance or to the spectator.
        const VARIES = Self::MIXES.bits() | Self::CHOOSES.bits() | Self::REPEATS_FREELY.bits();
    }
}
