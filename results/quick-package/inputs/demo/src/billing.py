"""Orders and their prices. Money is counted in cents."""

from typing import Dict, List

from inventory import Inventory, check_quantity, normalise

BULK_QUANTITY = 10
BULK_PERCENT = 15
FREE_POSTAGE_FROM = 5000
POSTAGE = 450
EXPRESS_SURCHARGE = 700
COUPON_PERCENT = {"WELCOME": 10, "STAFF": 25}


def percent_of(cents: int, percent: int) -> int:
    """Half a cent rounds up."""
    return (cents * percent + 50) // 100


def format_money(cents: int) -> str:
    sign = ""
    if cents < 0:
        sign = "-"
        cents = -cents
    dollars, cents = divmod(cents, 100)
    return f"{sign}${dollars}.{cents:02d}"


def line_price(unit_price: int, quantity: int) -> int:
    cents = unit_price * quantity
    if quantity >= BULK_QUANTITY:
        cents -= percent_of(cents, BULK_PERCENT)
    return cents


def coupon_percent(code: str) -> int:
    code = normalise(code)
    return COUPON_PERCENT[code]


def postage(goods: int, express: bool) -> int:
    cents = POSTAGE
    if goods >= FREE_POSTAGE_FROM:
        cents = 0
    if express:
        cents += EXPRESS_SURCHARGE
    return cents


class Order:
    """A customer's basket. What it holds is reserved in the inventory."""

    def __init__(self, stock: Inventory, prices: Dict[str, int]) -> None:
        self.stock = stock
        self.prices = prices
        self.items: Dict[str, int] = {}
        self.percent_off = 0

    def add(self, code: str, quantity: int) -> None:
        code = normalise(code)
        check_quantity(quantity)
        if code not in self.prices:
            raise KeyError(code)
        self.stock.reserve(code, quantity)
        self.items[code] = self.items.get(code, 0) + quantity

    def remove(self, code: str) -> None:
        code = normalise(code)
        self.stock.release(code, self.items.pop(code))

    def redeem(self, code: str) -> None:
        """Coupons do not add up: the best one counts."""
        self.percent_off = max(self.percent_off, coupon_percent(code))

    def cancel(self) -> None:
        for code, quantity in self.items.items():
            self.stock.release(code, quantity)
        self.items = {}

    def goods(self) -> int:
        cents = 0
        for code, quantity in self.items.items():
            cents += line_price(self.prices[code], quantity)
        return cents - percent_of(cents, self.percent_off)

    def total(self, express: bool = False) -> int:
        if not self.items:
            return 0
        cents = self.goods()
        return cents + postage(cents, express)

    def receipt(self) -> List[str]:
        rows = []
        for code, quantity in sorted(self.items.items()):
            cents = line_price(self.prices[code], quantity)
            rows.append(f"{quantity} x {code} {format_money(cents)}")
        rows.append(f"total {format_money(self.total())}")
        return rows

    def check_out(self, express: bool = False) -> int:
        """Ship everything, and return what is owed."""
        cents = self.total(express)
        for code, quantity in self.items.items():
            self.stock.ship(code, quantity)
        self.items = {}
        return cents
