# The levels against each other at equal time, on real faults. The libraries and their test
# requirements are downloaded with pip.
name: real-levels

# A sample of the test side, by the hash that ends each name. parso is left out, since one run of
# its suite takes about as long as a trial.
faults:
  - "../faults/real/test/[!p]*/fault-*-[0-9ab]?????.yaml"
  - "../faults/real/test/pydash/fault-*-[0-9ab]?????.yaml"

levels: [line, statement, expression, all]
algorithms: [random, tabu, best_first]
seeds: 1
max_time: 10

# As in seeded-levels.yaml.
operators: [delete, replace, insert, move]
test_timeout_floor: 0.25

# A full run can take a third as long as a trial.
sample: 0

# Model-labelled: a patch is correct if it behaves as the upstream fix does.
labels: real-levels-labels.csv

report:
  tables: [ranking, effects, wilcoxon, groups]
  figures: [ranking]
