"""Closed intervals of numbers, as pairs."""

from typing import Iterable, List, Optional, Tuple

Interval = Tuple[float, float]


def merge(intervals: Iterable[Interval]) -> List[Interval]:
    merged: List[Interval] = []
    for start, end in sorted(intervals):
        if merged and start <= merged[-1][1]:
            previous_start, previous_end = merged.pop()
            start = previous_start
            end = max(end, previous_end)
        merged.append((start, end))
    return merged


def intersection(one: Interval, other: Interval) -> Optional[Interval]:
    start = max(one[0], other[0])
    end = min(one[1], other[1])
    if start > end:
        return None
    return (start, end)


def length(intervals: Iterable[Interval]) -> float:
    total = 0.0
    for start, end in merge(intervals):
        total += end - start
    return total


def gaps(intervals: Iterable[Interval], within: Interval) -> List[Interval]:
    found: List[Interval] = []
    position, limit = within
    for interval in merge(intervals):
        clipped = intersection(interval, within)
        if clipped is None:
            continue
        if clipped[0] > position:
            found.append((position, clipped[0]))
        position = clipped[1]
    if position < limit:
        found.append((position, limit))
    return found


def busiest(intervals: Iterable[Interval]) -> int:
    events = []
    for start, end in intervals:
        events.append((start, 0, 1))
        events.append((end, 1, -1))
    depth = 0
    deepest = 0
    for _, _, change in sorted(events):
        depth += change
        deepest = max(deepest, depth)
    return deepest
