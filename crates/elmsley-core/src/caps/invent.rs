caps!(InventCaps {
    /// With fewer fillings than this, each is simply proved.
    fewest_sifted = 17,
    /// How many ways one shuffle or choice may fall, if all are to be followed.
    most_outcomes = 6000,
    /// How many states the runs may go through between two decisions, if all are to be followed.
    most_followed_states = 40_000,
    /// How many runs are followed where they are too many.
    sampled_runs = 24,
    /// How many polls of the machine a run may take to come to its next fork.
    most_polls = 200,
    /// The bytes of states that are remembered where little merges.
    remembered_bytes = 96 << 20,
    /// How many failing runs are kept, to be tried on later fillings and on later stacks.
    kept_failures = 12,
    kept_failures_of_stacks = 2000,
    /// How much work is done before what has been found is handed over, and the rest is shared out.
    work_in_a_turn = 20_000,
    /// How many turns pass before other cores join in.
    turns_alone = 4,
    /// How many steps a short try at a stack takes for each card.
    stack_try_steps = 10,
});
