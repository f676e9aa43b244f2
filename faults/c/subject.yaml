# Calendar arithmetic in C. It needs cc, make and gcov.
source: {path: src}
targets: [dates.c]
build: make
tests:
  command: ./check
  pattern: '^(?<status>ok|not ok) \d+ - (?<test>.+)$'
weights: {lcov: coverage/*.info, command: sh cover.sh}
