# A missing return would pass or fail by chance, so it must not compile.
CFLAGS = -std=c99 -Werror=return-type

check: dates.o check.o

dates.o check.o: dates.h
