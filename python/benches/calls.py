"""Times calls from Python, beside SymPy in the same run. It prints a Markdown table."""

import time
from collections.abc import Callable
from typing import TypeVar

from sympy.combinatorics import Permutation

import elmsley

Answer = TypeVar("Answer")
SIZES = range(2, 10_001, 2)
# SymPy takes minutes for them all, so it gets only one size in so many.
ONE_IN = 50
CALLS = 20_000


def timed(job: Callable[[], Answer]) -> tuple[float, Answer]:
    start = time.perf_counter()
    answer = job()
    return time.perf_counter() - start, answer


def out_faro(size: int) -> Permutation:
    return Permutation([card // 2 + card % 2 * (size // 2) for card in range(size)])


def main() -> None:
    whole, _ = timed(lambda: [elmsley.order("faro out", n=52) for _ in range(CALLS)])
    ours, orders = timed(lambda: [elmsley.order("faro out", n=size).order for size in SIZES])
    shuffles = (out_faro(size) for size in SIZES[::ONE_IN])
    # Only SymPy's `order` is timed, and not the making of its permutations.
    times, expected = zip(*(timed(shuffle.order) for shuffle in shuffles), strict=True)
    if orders[::ONE_IN] != list(expected):
        raise SystemExit("Elmsley and SymPy disagree")
    theirs = sum(times)
    print("| Job | Time | Beside |\n|---|---|---|")
    print(f"| One `order` of 52 cards, the engine's work included | {whole / CALLS * 1e6:.0f} µs | |")
    print(
        f"| Every even out-faro to 10,000, one call each | {ours:.2f} s | SymPy, for one in {ONE_IN} of them: {theirs:.1f} s |"
    )


if __name__ == "__main__":
    main()
