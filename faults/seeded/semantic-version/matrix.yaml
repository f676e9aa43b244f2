# A first experiment on this batch, written by `regraft seed`.
name: seeded-semantic-version
faults: [fault-*.yaml]
levels: [line, statement, expression]
operators: [delete, replace, insert, move]
seeds: 5
budget: 500
sample: 2
