"""A clock that goes on when the tests freeze theirs."""

from time import CLOCK_MONOTONIC, clock_gettime


def now() -> float:
    """Seconds. Tools that travel in time replace `monotonic`, some of them inside CPython."""
    return clock_gettime(CLOCK_MONOTONIC)
