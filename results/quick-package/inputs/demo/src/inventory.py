"""Stock levels of a small shop."""

from typing import Dict, List, Tuple


class OutOfStock(Exception):
    """More was asked for than the shop can give."""


def normalise(code: str) -> str:
    """A product code as the shop files it."""
    code = code.strip()
    code = code.upper()
    if not code:
        raise ValueError("a product code cannot be blank")
    return code


def check_quantity(quantity: int) -> None:
    if quantity <= 0:
        raise ValueError("a quantity must be positive")


class Inventory:
    """What is on the shelves, and how much of it is promised to customers."""

    def __init__(self) -> None:
        self.on_hand: Dict[str, int] = {}
        self.reserved: Dict[str, int] = {}
        self.movements: List[Tuple[str, int]] = []

    def available(self, code: str) -> int:
        code = normalise(code)
        return self.on_hand.get(code, 0) - self.reserved.get(code, 0)

    def receive(self, code: str, quantity: int) -> None:
        code = normalise(code)
        check_quantity(quantity)
        self.on_hand.setdefault(code, 0)
        self.reserved.setdefault(code, 0)
        self.on_hand[code] += quantity
        self.movements.append((code, quantity))

    def reserve(self, code: str, quantity: int) -> None:
        code = normalise(code)
        check_quantity(quantity)
        if quantity > self.available(code):
            raise OutOfStock(code)
        self.reserved[code] += quantity

    def release(self, code: str, quantity: int) -> None:
        """Put reserved goods back on sale."""
        code = normalise(code)
        check_quantity(quantity)
        quantity = min(quantity, self.reserved[code])
        self.reserved[code] -= quantity

    def ship(self, code: str, quantity: int) -> None:
        """Send out goods that were reserved."""
        code = normalise(code)
        check_quantity(quantity)
        if quantity > self.reserved.get(code, 0):
            raise OutOfStock(code)
        self.reserved[code] -= quantity
        self.on_hand[code] -= quantity
        self.movements.append((code, -quantity))

    def running_low(self, threshold: int) -> List[str]:
        """The products to reorder, in alphabetical order."""
        low = []
        for code in sorted(self.on_hand):
            if self.available(code) < threshold:
                low.append(code)
        return low
