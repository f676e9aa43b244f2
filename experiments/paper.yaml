# The PyGGI study of line against statement ("AST") granularity, with the paper's own protocol.
name: paper
faults: [../faults/sh/fault-*.yaml]
python: python3.6
published: pyggi-table5.csv

levels: [line, statement]
algorithms: [tabu]
seeds: 20
budget: 2000

# One limit for the whole filtered suite, which the suites of faults 4, 6 and 9 exceed.
timeout: 20
test_timeout: off

operators: [delete, replace, insert]
insert: before
except_bodies: false

formula: ochiai
coverage: not_missing
weights: top
top: 10
filter_tests: true

# 12 full runs in each of 20 trials put a valid rate within five points.
sample: 12
