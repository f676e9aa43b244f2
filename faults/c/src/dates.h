/* Dates in the Gregorian calendar. Months and days count from 1. */
#ifndef DATES_H
#define DATES_H

struct date {
    int year, month, day;
};

int is_leap(int year);
int days_in_month(int year, int month);
int day_of_year(struct date date);
struct date next_day(struct date date);

#endif
