# Twelve bugs from the history of five libraries, at each level of edit. The libraries and their
# test requirements are downloaded with pip.
name: real
faults: [../faults/real/*.yaml]
levels: [line, statement, expression]
seeds: 3
budget: 400
sample: 1
