# Every single edit of three faults. That gives each level's chance of success within the budget,
# and the searches, which are those of paper.yaml, are tested against it.
name: census
faults: [../faults/sh/fault-05.yaml, ../faults/sh/fault-07.yaml, ../faults/sh/fault-08.yaml]
python: python3.6

levels: [line, statement]
algorithms: [tabu, exhaustive]
seeds: 20
budget: 2000

# The protocol of paper.yaml.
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
sample: 12
