#!/bin/sh
# Runs each test alone, and writes its coverage to coverage/NAME.info in LCOV.
set -eu
make -B CFLAGS=--coverage LDFLAGS=--coverage
mkdir -p coverage
for name in $(sed -n 's/^ *TEST("\([a-z_]*\)".*/\1/p' check.c); do
    rm -f ./*.gcda
    ./check "$name" || true
    # gcov prints COUNT:LINE:SOURCE, with - for no code and ##### for no execution.
    gcov --stdout dates.c | awk -F: '
        BEGIN { print "SF:dates.c" }
        $1 ~ /[0-9#]/ { print "DA:" $2 + 0 "," $1 + 0 }
        END { print "end_of_record" }' >"coverage/$name.info"
done
