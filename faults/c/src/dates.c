#include "dates.h"

int is_leap(int year) {
    if (year % 400 == 0)
        return 1;
    if (year % 100 == 0)
        return 0;
    return year % 4 == 0;
}

int days_in_month(int year, int month) {
    if (month == 2)
        return 28 + is_leap(year);
    if (month == 4 || month == 6 || month == 9 || month == 11)
        return 30;
    return 31;
}

int day_of_year(struct date date) {
    int days = date.day;
    for (int month = 1; month < date.month; month++) {
        days += days_in_month(date.year, month);
    }
    return days;
}

struct date next_day(struct date date) {
    date.day += 1;
    if (date.day > days_in_month(date.year, date.month)) {
        date.day = 1;
        date.month += 1;
    }
    if (date.month > 12) {
        date.month = 1;
        date.year += 1;
    }
    return date;
}
