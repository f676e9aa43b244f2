/* Runs the tests, or the one that the argument names, and reports them in TAP. */
#include <stdio.h>
#include <string.h>

#include "dates.h"

static const char *wanted;
static int count, failures;

#define TEST(name, condition) \
    if (!wanted || strcmp(wanted, name) == 0) report(name, condition)

static void report(const char *name, int passed) {
    printf("%s %d - %s\n", passed ? "ok" : "not ok", ++count, name);
    failures += !passed;
}

static int follows(struct date before, struct date after) {
    struct date next = next_day(before);
    return next.year == after.year && next.month == after.month && next.day == after.day;
}

int main(int argc, char **argv) {
    wanted = argc > 1 ? argv[1] : NULL;
    TEST("leap_year", is_leap(2024) && !is_leap(2023));
    TEST("century", !is_leap(1900));
    TEST("fourth_century", is_leap(2000));
    TEST("february", days_in_month(2023, 2) == 28 && days_in_month(2024, 2) == 29);
    TEST("other_months", days_in_month(2023, 4) == 30 && days_in_month(2023, 7) == 31);
    TEST("first_day", day_of_year((struct date){2023, 1, 1}) == 1);
    TEST("last_day", day_of_year((struct date){2024, 12, 31}) == 366);
    TEST("next_day", follows((struct date){2023, 5, 9}, (struct date){2023, 5, 10}));
    TEST("next_month", follows((struct date){2023, 4, 30}, (struct date){2023, 5, 1}));
    TEST("next_year", follows((struct date){2023, 12, 31}, (struct date){2024, 1, 1}));
    printf("1..%d\n", count);
    return failures > 0;
}
