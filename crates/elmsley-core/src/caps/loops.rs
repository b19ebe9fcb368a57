caps!(LoopsCaps {
    /// How many states the chain may have.
    most_states = 1 << 17,
    /// How many branches may be searched before a run is seen to come full circle: at first, and where that is likely.
    short_patience = 3000,
    long_patience = 500_000,
    /// At first, for a loop with chance in it, which gets its long turn once the general search has paused.
    glance = 200,
    /// After so many branches of the general search, it is asked whether it has gone deep into one run.
    dive = 600,
    /// After so many passes with no fork, a run is given a state, so that it is noticed if it comes round again.
    most_quiet_passes = 128,
    /// How many terms the equations may grow to while they are solved.
    most_terms = 1 << 23,
    /// The equations are solved as a full table once one term in so many is there anyway.
    dense_from_one_in = 8,
});
