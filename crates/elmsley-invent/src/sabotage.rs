//! Switches that let a test break each shortcut, to show that the comparison with the oracle would notice.
//! Outside tests none is ever on, and the compiler removes them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breakage {
    ForgetsDecisions,
    MixesNamedCardsWithTheRest,
    TakesEveryLoopToEnd,
    TrustsASample,
    KeepsWhatWasSeenOnAnotherBranch,
}

/// Which breakage is on. It is read once, since the work goes on in other threads.
#[derive(Clone, Copy)]
pub(crate) struct Switches(#[cfg(test)] Option<Breakage>);

#[cfg(test)]
thread_local!(pub(crate) static BROKEN: std::cell::Cell<Option<Breakage>> = const { std::cell::Cell::new(None) });

impl Switches {
    pub fn of_this_thread() -> Self {
        Switches(
            #[cfg(test)]
            BROKEN.get(),
        )
    }

    #[cfg(test)]
    pub fn is_on(self, breakage: Breakage) -> bool {
        self.0 == Some(breakage)
    }

    #[cfg(not(test))]
    pub fn is_on(self, _: Breakage) -> bool {
        false
    }
}
