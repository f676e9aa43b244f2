import unittest

from billing import Order, format_money, line_price, percent_of, postage
from inventory import Inventory, OutOfStock, normalise


def stocked():
    stock = Inventory()
    stock.receive("TEA", 20)
    stock.receive("MUG", 5)
    return stock


def order_of(**items):
    order = Order(stocked(), {"TEA": 300, "MUG": 1250})
    for code, quantity in items.items():
        order.add(code, quantity)
    return order


class InventoryTest(unittest.TestCase):
    def test_codes_ignore_case_and_spaces(self):
        self.assertEqual(normalise(" tea "), "TEA")

    def test_a_blank_code_is_refused(self):
        self.assertRaises(ValueError, normalise, "  ")

    def test_deliveries_add_up(self):
        stock = stocked()
        stock.receive("tea", 4)
        self.assertEqual(stock.available("tea"), 24)

    def test_an_empty_delivery_is_refused(self):
        self.assertRaises(ValueError, stocked().receive, "TEA", 0)

    def test_reserved_goods_are_not_available(self):
        stock = stocked()
        stock.reserve("mug", 2)
        self.assertEqual(stock.available("MUG"), 3)
        self.assertRaises(OutOfStock, stock.reserve, "MUG", 4)

    def test_released_goods_are_available_again(self):
        stock = stocked()
        stock.reserve("TEA", 8)
        stock.release("tea", 3)
        self.assertEqual(stock.available("TEA"), 15)

    def test_releasing_too_much_makes_no_new_stock(self):
        stock = stocked()
        stock.reserve("MUG", 1)
        stock.release("MUG", 4)
        self.assertEqual(stock.available("MUG"), 5)

    def test_shipping_takes_goods_off_the_shelf(self):
        stock = stocked()
        stock.reserve("TEA", 6)
        stock.ship("tea", 4)
        self.assertEqual((stock.on_hand["TEA"], stock.reserved["TEA"]), (16, 2))
        self.assertEqual(stock.movements, [("TEA", 20), ("MUG", 5), ("TEA", -4)])

    def test_only_reserved_goods_ship(self):
        self.assertRaises(OutOfStock, stocked().ship, "TEA", 1)

    def test_low_stock_is_listed_in_order(self):
        self.assertEqual(stocked().running_low(5), [])
        self.assertEqual(stocked().running_low(21), ["MUG", "TEA"])


class PriceTest(unittest.TestCase):
    def test_half_a_cent_rounds_up(self):
        self.assertEqual([percent_of(14, 10), percent_of(15, 10)], [1, 2])

    def test_money_has_two_decimals(self):
        self.assertEqual(format_money(1205), "$12.05")

    def test_a_refund_has_a_minus_sign(self):
        self.assertEqual(format_money(-250), "-$2.50")

    def test_bulk_discount_starts_at_ten(self):
        self.assertEqual([line_price(100, 9), line_price(100, 10)], [900, 850])

    def test_small_orders_pay_postage(self):
        self.assertEqual(postage(4999, express=False), 450)

    def test_large_orders_travel_free(self):
        self.assertEqual(postage(5000, express=False), 0)

    def test_express_always_costs_more(self):
        self.assertEqual(postage(100, express=True), 1150)
        self.assertEqual(postage(9000, express=True), 700)


class OrderTest(unittest.TestCase):
    def test_an_empty_order_is_free(self):
        self.assertEqual(order_of().total(), 0)

    def test_adding_twice_adds_up(self):
        order = order_of(tea=2)
        order.add("TEA", 3)
        self.assertEqual(order.items, {"TEA": 5})
        self.assertEqual(order.stock.available("TEA"), 15)

    def test_removing_a_product_frees_its_stock(self):
        order = order_of(tea=2, mug=1)
        order.remove("tea")
        self.assertEqual((order.items, order.stock.available("TEA")), ({"MUG": 1}, 20))

    def test_an_unpriced_product_is_refused(self):
        self.assertRaises(KeyError, order_of, jam=1)

    def test_the_total_includes_postage(self):
        self.assertEqual(order_of(tea=2, mug=1).total(), 2300)

    def test_the_best_coupon_counts(self):
        order = order_of(mug=4)
        order.redeem(" staff")
        order.redeem("WELCOME")
        self.assertEqual(order.goods(), 3750)

    def test_cancelling_frees_the_stock(self):
        order = order_of(mug=5)
        order.cancel()
        self.assertEqual((order.items, order.stock.available("MUG")), ({}, 5))

    def test_the_receipt_lists_every_product(self):
        rows = ["1 x MUG $12.50", "2 x TEA $6.00", "total $23.00"]
        self.assertEqual(order_of(tea=2, mug=1).receipt(), rows)

    def test_checking_out_ships_the_order(self):
        order = order_of(tea=1, mug=2)
        self.assertEqual(order.check_out(express=True), 3950)
        self.assertEqual(order.stock.on_hand, {"TEA": 19, "MUG": 3})
        self.assertEqual(order.items, {})
