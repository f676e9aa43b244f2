def digit_sum(number: int) -> int:
    total = 0
    for digit in str(number):
        total += int(digit)
    return total
