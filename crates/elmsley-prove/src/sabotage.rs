//! The ways in which a test can break the general search.

breakages!(Fault {
    IgnoresWhatWasRevealed,
    IgnoresComparisons,
    IgnoresWhatWasOffered,
    MixesInAbsoluteAnswers,
    KeepsABrokenSymmetry,
    ForgetsThatLoopsGoBack,
    ForgetsMarks,
    LeavesMarksAsTheyAre,
    SkipsAnUnlikeBranch,
    FormulaHidesErrors,
    FormulaSkipsACard,
    StrideKeepsTheOtherWay,
    SkipsAWantedItem,
    ReachesTooLittle,
    ForgetsWhereAPileGoes,
    /// Faces are renamed, though cards that are made later will not be.
    RenamesBeforeNewCards,
    /// A state at the head of a `repeat any` is taken to have been searched, because the look that queued it has.
    TakesQueuedForSearched,
    MergesDespiteVariables,
    ForgetsFaces,
    ForgetsFacing,
    ForgetsWhatAHitRead,
    ForgetsWhatWasShuffled,
    ForgetsRiffleOrder,
    KeepsStaleClasses,
    IgnoresTurning,
    IgnoresNames,
    IgnoresDuplicates,
    FlattensTurnedCards,
    TakesFirstOfAGroup,
    CountsACardTwice,
    WeighsCountsEqually,
    CarriesOneOfTwo,
    RepeatsIgnoreCards,
    ProvesOnlyTheFirstClaim,
    LosesAShare,
    /// A look that goes deeper than `deepest_look` pools says that its answer is open.
    TakesTooDeepForOpen,
    /// Worlds merge though cards that are made later would be duplicates in only one of them.
    ForgetsWhatWasMade,
});

#[cfg(test)]
thread_local! {
    /// A bit for each fault whose shortcut has been taken on this thread.
    pub(crate) static FIRED: std::cell::Cell<u128> = const { std::cell::Cell::new(0) };
}

impl Fault {
    /// Few random programs reach these, so the general method has programs of its own for them.
    #[cfg(test)]
    pub fn rare() -> &'static [Fault] {
        &Fault::ALL[..Fault::MergesDespiteVariables as usize]
    }

    #[cfg(test)]
    pub fn common() -> &'static [Fault] {
        &Fault::ALL[Fault::rare().len()..]
    }

    /// [`Fault::is_on`], at the point where its shortcut is taken.
    #[inline(always)]
    pub fn fires(self) -> bool {
        #[cfg(test)]
        FIRED.set(FIRED.get() | 1 << self as u32);
        self.is_on()
    }
}

/// Makes a job as broken on any other thread as it is on this one.
pub(crate) fn with_this_threads_fault<T, R>(job: impl Fn(T) -> R + Send + Sync) -> impl Fn(T) -> R + Send + Sync {
    #[cfg(test)]
    let fault = Fault::switched_on();
    move |item| {
        #[cfg(test)]
        let _restore = Switched(Fault::switch(fault));
        job(item)
    }
}

/// Puts the switch back, even after a panic.
#[cfg(test)]
struct Switched(Option<Fault>);

#[cfg(test)]
impl Drop for Switched {
    fn drop(&mut self) {
        Fault::switch(self.0);
    }
}
