# The levels against each other at equal time, on real faults. The libraries and their test
# requirements are downloaded with pip.
name: real-levels

# A sample of the test side, by the hash that ends each name. parso is left out, since one run of
# its suite takes about as long as a trial.
faults:
  - "../faults/real/test/[!p]*/fault-*-[0-7]?????.yaml"
  - "../faults/real/test/pydash/fault-*-[0-7]?????.yaml"

levels: [line, statement, expression, all]
algorithms: [random, tabu, best_first]
seeds: 1
max_time: 10

# As in seeded-levels.yaml.
operators: [delete, replace, insert, move]
test_timeout_floor: 0.25

# A full run takes up to a third of a trial's time.
sample: 0
