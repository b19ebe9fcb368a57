"""A workbench for mathematical card magic: play a trick, prove it for every shuffle, and see why it works.

>>> import elmsley
>>> elmsley.Trick("shuffle; claim deck[1].value == 1").prove().probability
Fraction(1, 13)
>>> elmsley.order("faro out", n=52).order
8
"""

from ._calls import Error, Unfinished
from ._magic import load_if_in_ipython
from ._magic import load_ipython_extension as load_ipython_extension
from ._native import version as __version__
from ._proofs import Counterexample, Estimate, Proof, Report
from ._stacks import Deck, Group, Journey, Order, Route, Stack, deck, find, group, order, stack, track
from ._tricks import Explanation, Invariant, Invention, Run, Solution, Trick, catalogue, invent

__all__ = [
    "Counterexample",
    "Deck",
    "Error",
    "Estimate",
    "Explanation",
    "Group",
    "Invariant",
    "Invention",
    "Journey",
    "Order",
    "Proof",
    "Report",
    "Route",
    "Run",
    "Solution",
    "Stack",
    "Trick",
    "Unfinished",
    "__version__",
    "catalogue",
    "deck",
    "find",
    "group",
    "invent",
    "order",
    "stack",
    "track",
]

load_if_in_ipython()
