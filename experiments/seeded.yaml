# The levels against each other beyond sh, on the faults that scripts/seed-study seeds in three libraries.
name: seeded
faults: ["../faults/seeded/*/fault-*.yaml"]

levels: [line, statement, expression]
algorithms: [tabu]
seeds: 5
budget: 500

# As in the paper, edits go to the ten most suspicious lines.
weights: top

# Some faults are moves, which one edit undoes only if it may be a move.
operators: [delete, replace, insert, move]

# Most of these tests take under a millisecond, and every hang costs its whole limit.
test_timeout_floor: 0.25

# Valid rates are compared across faults, so one full run in each trial is enough.
sample: 1
