//! The fixed limits on programs. `docs/limits.md` explains them to users.

pub const SOURCE_BYTES: usize = 8 << 20;
/// Brackets, blocks and chained operators. It keeps every recursive pass within a small stack.
pub const NESTING: usize = 200;
/// Steps in a program once its moves and functions are written out in place.
pub const PROGRAM_STEPS: usize = 2_000_000;
/// Items in a list, those of its inner lists included.
pub const LIST_ITEMS: usize = 10_000_000;
pub const LIST_DEPTH: u8 = 32;
pub const TEXT_BYTES: usize = 1 << 20;
pub const PILES: usize = 100_000;
/// Cards in a proof. Playing and permutations are bound only by memory.
pub const PROOF_CARDS: usize = 1_000_000;
/// The items in the list of a hole, its steps, and the cards that it orders.
pub const HOLE_OPTIONS: usize = 100_000;
pub const HOLE_STEPS: usize = 100;
pub const HOLE_CARDS: usize = 500;
/// Holes in a program, once each step has its own.
pub const HOLES: usize = 2000;
