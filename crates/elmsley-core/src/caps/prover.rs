caps!(ProverCaps {
    /// How many branches the general search may take before another method is tried.
    patience = 20_000,
    /// With more claims than this, proving them one at a time costs more passes than it is likely to save.
    most_claims = 16,
    /// Some twenty times what any search does. A refuted trick's odds are not sought if even this is too slow.
    most_branches_a_second = 10_000_000,
    /// How many shares a long search is dealt into. With 0 there is one for each core, and only if that would help.
    shares = 0,
    /// How many ways a program must start, for each share, to keep the cores evenly busy.
    paths_per_share = 4,
    /// A search that merges less often than once in so many branches loses little by being shared.
    branches_per_merge = 16,

    /// Each set of places under which a fork is remembered costs a lookup, so further ones are joined into one.
    most_masks = 6,
    /// How many forks at a step are judged at a time, to see if remembering them pays.
    memo_trial = 2048,
    /// It pays if one in so many is met again.
    forks_per_hit = 64,
    /// Forks with fewer branches than this below them are cheap to search again.
    cheap_fork = 48,
    /// For how many trials' worth of forks nothing is remembered, once that has not paid.
    memo_rest = 32,

    /// Only this many forks down does the search spend time on seeing whether a `while` has come full circle.
    depth_of_suspicion = 200,
    /// A run inside a `while` is given up this many forks down, so that the others get their turn.
    deepest_run = 50_000,
    /// Work that a poll of the machine stands for, where a branch is 1.
    work_per_poll = 64,

    /// With more faces than this, a table costs more than putting off a look at a known card can save.
    most_faces_to_defer = 256,
    /// Past this many tables, or entries in all of them, no new question is put off.
    most_tables = 20_000,
    most_table_entries = 1 << 24,
    /// Tables of this many faces take so long to make that the budget is polled before each.
    faces_worth_a_poll = 1000,
    /// `position` halves a longer list, and goes through a shorter one item by item.
    longest_scan = 256,
    /// `min` and `max` try each possible result against each item. Past this many trials they poll the budget, and
    /// first see whether all the items are known as a collection.
    most_trials_for_an_extreme = 1 << 18,
    /// How many pools down a look goes by recursion. It starts afresh from there, to spare the stack.
    deepest_look = 200,
    /// Items and totals of up to so many bits cannot overflow in any order, so their order may change.
    item_bits = 31,
    total_bits = 60,
    /// How many items may wait in a running total before they are looked at.
    most_waiting_items = 1 << 21,

    /// How many branches the plain search takes before the symbolic one may be tried. With 0 it starts symbolic.
    plain_patience = 2000,
    /// How many branches that trial takes.
    symbolic_trial = 500,
    /// It wins if it has fewer face classes, or can put this many values, suits or cards in any order.
    wide_symmetry = 3,
    /// With more faces than this, finding their symmetry costs too much.
    most_symbolic_faces = 128,
    /// How many steps may be taken together as one formula, of how many cards, on lists and strings of what size.
    longest_stride = 64,
    most_cards_in_a_formula = 3,
    heaviest_operand = 128,
    /// For how many combinations of faces one step's formulas may be worked out, and those of all steps.
    largest_formula = 1 << 16,
    most_formula_entries = 1 << 21,
    /// Once a formula has compared so many wholly new pairs of cards in a row, it looks at both of each pair.
    fresh_pairs = 4,

    /// At the head of a `repeat any` that mixes, a pool is settled if it is this small, or deeper than that.
    small_pool = 6,
    deepest_open_pool = 2,
    /// In a loop, a pool is settled before it is mixed again if no more than so many of its cards stand out.
    few_odd_cards = 2,

    /// The hunt for a failure after a search that was cut short: its runs, and the decisions and polls in each.
    hunted_runs = 1000,
    steps_in_a_hunted_run = 300,
    /// The longer story of a failing run keeps its beginning and its end.
    longest_story = 2000,

    /// For `determines`: how many runs are sampled first, and how many decisions and polls each may take.
    sampled_runs = 1000,
    steps_in_a_sampled_run = 2000,
    /// If so many of them repeat an earlier one, the table is small enough to be a report.
    repeats_in_a_small_table = 10,
    /// How many deals a larger table may be made from.
    most_deals_in_a_table = 1 << 25,
    /// With `repeat any`, how many times a table may be found to lack a row.
    most_missing_rows = 5000,

    /// For fair play: the steps of reasoning that a plain proof can spare, and the most when fairness is asked for.
    quick_reasoning = 20_000,
    longest_reasoning = 4_000_000,
    /// The cards of a longer pile are not told apart.
    longest_pile = 256,
    /// How many passes of a loop are gone through one by one.
    most_passes = 512,
    /// How many situations careful reasoning keeps apart, and into how many one statement may split one.
    most_situations = 256,
    /// The steps spent on playing runs to compare: in a plain proof, in going through them all, and in sampling.
    quick_comparison = 40_000,
    longest_enumeration = 20_000_000,
    longest_comparison = 4_000_000,
    /// How many small changes are tried on each sampled run.
    neighbours = 12,
});
