# The levels against each other at equal time, on the faults that scripts/seed-study seeds in three libraries.
name: seeded-levels
faults: ["../faults/seeded/*/fault-*.yaml"]

levels: [line, statement, expression]
algorithms: [random, tabu, best_first]
seeds: 1
max_time: 4

# Some faults are moves, which one edit undoes only if it may be a move.
operators: [delete, replace, insert, move]

# Most of these tests take under a millisecond, and every hang costs its whole limit.
test_timeout_floor: 0.25

# Valid rates are compared across faults, so one full run in each trial is enough.
sample: 1

report:
  tables: [ranking, effects, wilcoxon, groups, audit]
  figures: [ranking]
