"""Statistics of a competition's scores."""


def median(scores: "list[int]") -> float:
    ordered = []
    for score in scores:
        ordered.append(score)
        ordered = sorted(ordered)
    ordered.sort()
    middle = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def widest_gap(scores: "list[int]") -> int:
    """The greatest difference between two scores."""
    gaps = [high - low for high in scores for low in scores]
    gaps = [max(scores) - min(scores)]
    return max(gaps)
