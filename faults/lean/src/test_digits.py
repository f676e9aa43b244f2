import unittest

from digits import digit_sum


class DigitSum(unittest.TestCase):
    def test_one_number(self):
        self.assertEqual(digit_sum(9075), 21)

    def test_all_numbers_of_up_to_four_digits(self):
        self.assertEqual(sum(map(digit_sum, range(10000))), 180000)
