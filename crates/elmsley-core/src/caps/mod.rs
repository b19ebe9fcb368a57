//! Every size at which an engine changes its method or gives up. None may change an answer, so the random tests
//! shrink them all, to bring what happens only in large programs within reach of small ones.

/// Declares a group of caps, each with its usual value.
macro_rules! caps {
    ($group:ident { $($(#[$about:meta])* $name:ident = $usual:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $group {
            $($(#[$about])* pub $name: usize,)*
        }

        impl $group {
            pub(super) const USUAL: Self = Self { $($name: $usual,)* };

            pub(super) fn each(size: &mut dyn FnMut(&'static str, usize) -> usize) -> Self {
                Self { $($name: size(stringify!($name), $usual),)* }
            }
        }
    };
}

mod explain;
mod hands;
mod invariants;
mod invent;
mod language;
mod loops;
mod prover;
mod riffles;
mod stacks;

pub use explain::ExplainCaps;
pub use hands::HandsCaps;
pub use invariants::InvariantsCaps;
pub use invent::InventCaps;
pub use language::LanguageCaps;
pub use loops::LoopsCaps;
pub use prover::ProverCaps;
pub use riffles::RifflesCaps;
pub use stacks::StacksCaps;

/// A [`Budget`](crate::budget::Budget) carries these to the engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    pub language: LanguageCaps,
    pub prover: ProverCaps,
    pub explain: ExplainCaps,
    pub hands: HandsCaps,
    pub invariants: InvariantsCaps,
    pub loops: LoopsCaps,
    pub riffles: RifflesCaps,
    pub stacks: StacksCaps,
    pub invent: InventCaps,
}

impl Caps {
    /// What the product uses.
    pub const USUAL: Caps = Caps {
        language: LanguageCaps::USUAL,
        prover: ProverCaps::USUAL,
        explain: ExplainCaps::USUAL,
        hands: HandsCaps::USUAL,
        invariants: InvariantsCaps::USUAL,
        loops: LoopsCaps::USUAL,
        riffles: RifflesCaps::USUAL,
        stacks: StacksCaps::USUAL,
        invent: InventCaps::USUAL,
    };

    /// Each cap as `size` gives it, from its name and its usual value.
    pub fn each(mut size: impl FnMut(&'static str, usize) -> usize) -> Caps {
        Caps {
            language: LanguageCaps::each(&mut size),
            prover: ProverCaps::each(&mut size),
            stacks: StacksCaps::each(&mut size),
            hands: HandsCaps::each(&mut size),
            invariants: InvariantsCaps::each(&mut size),
            loops: LoopsCaps::each(&mut size),
            riffles: RifflesCaps::each(&mut size),
            invent: InventCaps::each(&mut size),
            explain: ExplainCaps::each(&mut size),
        }
    }
}

impl Default for Caps {
    fn default() -> Self {
        Caps::USUAL
    }
}
