import pytest
from intervals import busiest, gaps, intersection, length, merge


@pytest.mark.parametrize(
    ("given", "merged"),
    [
        ([], []),
        ([(4, 5), (1, 2)], [(1, 2), (4, 5)]),
        ([(1, 3), (2, 6)], [(1, 6)]),
        ([(1, 9), (2, 3)], [(1, 9)]),
    ],
)
def test_merge(given, merged):
    assert merge(given) == merged


def test_intersection():
    assert intersection((1, 5), (3, 8)) == (3, 5)
    assert intersection((1, 2), (3, 4)) is None


def test_length_counts_an_overlap_once():
    assert length([(0, 2), (1, 3), (5, 6)]) == 4


def test_gaps():
    assert gaps([(2, 3), (5, 6), (20, 30)], (0, 10)) == [(0, 2), (3, 5), (6, 10)]


def test_busiest():
    assert busiest([(0, 4), (1, 2), (2, 3), (8, 9)]) == 3
