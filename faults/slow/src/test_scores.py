import unittest

from scores import median, widest_gap

# Each of 0 to 3000 once, out of order.
MANY = [number * 1237 % 3001 for number in range(3001)]


class Median(unittest.TestCase):
    def test_odd(self):
        self.assertEqual(median([9, 1, 4]), 4)

    def test_even(self):
        self.assertEqual(median([9, 1, 4, 2]), 3)

    def test_many(self):
        self.assertEqual(median(MANY), 1500)


class WidestGap(unittest.TestCase):
    def test_few(self):
        self.assertEqual(widest_gap([4, 9, 1]), 8)

    def test_many(self):
        self.assertEqual(widest_gap(sorted(MANY)[:500]), 499)
