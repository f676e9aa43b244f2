# A first experiment on this batch, written by `regraft seed`.
name: seeded-hoedown
faults: [fault-*.yaml]
levels: [line, statement, expression]
seeds: 5
budget: 500
sample: 2
