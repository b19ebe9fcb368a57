caps!(RifflesCaps {
    /// How many cards the program may make.
    most_cards = 512,
    /// How many riffles may be taken as one.
    most_riffles = 200,
    /// How many branches the search may follow.
    most_branches = 300_000,
    /// How many times the machine may poll, over all branches.
    most_polls = 20_000,
    /// At how many places a branch may have seen something short of the very card.
    most_vague_places = 10,
    /// Of how many cards a branch may ask the place or the order.
    most_followed_cards = 6,
    /// A list with no more unseen cards than this is searched by looking at each.
    longest_searched_list = 6,
    /// How many numbers one count may keep.
    most_cells = 1 << 21,
    /// How many multiplications all the counts may take, in thousands.
    most_thousands_of_products = 3_000_000,

    /// After one riffle: the nodes and results that its diagrams may keep, and the steps that may be taken on them.
    most_work_on_diagrams = 1 << 21,
    most_steps_on_diagrams = 1 << 23,
    /// Of how many diagrams one function may be taken.
    most_operands = 8,
});
