# The paper's follow-up on fault 5, whose missing line belongs at the end of a block.
name: insert-after
faults: [../faults/sh/fault-05.yaml]
python: python3.6

levels: [line, statement]
algorithms: [tabu]
seeds: 20
budget: 2000

# The protocol of paper.yaml, but for `insert`.
timeout: 20
test_timeout: off
operators: [delete, replace, insert]
insert: after
except_bodies: false
formula: ochiai
coverage: not_missing
weights: top
top: 10
filter_tests: true
sample: 12
