caps!(ExplainCaps {
    /// Things that are measured after each step in the search for reasons, and the measurements in all.
    most_measures = 256,
    most_probes = 1 << 13,
    /// Runs on which facts are sifted.
    sifted_runs = 48,
    /// A run with more steps than this is not sampled.
    longest_run = 1 << 12,
    /// The steps of all the runs that are tampered with.
    most_tampered_steps = 1 << 19,
    /// Facts of three or four terms that are proposed at one step.
    most_long_facts = 512,
    most_reasons = 6,
    /// Facts that may fit the samples and then be refuted.
    most_refutations = 8,

    /// Runs that the performer cannot tell apart, and the steps that following them all may take.
    most_possibilities = 1 << 12,
    most_possible_steps = 1 << 18,
});
