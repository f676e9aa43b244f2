# The study of paper.yaml without the artefacts of its protocol, and with a random baseline.
name: corrected
faults: [../faults/sh/fault-*.yaml]
python: python3.6

levels: [line, statement]
algorithms: [tabu, random]
seeds: 10
budget: 500

# A limit for each test, so that the long suites of faults 4, 6 and 9 get a fair try.
timeout: off
test_timeout: 10

operators: [delete, replace, insert]
insert: both
except_bodies: true

# Weights follow the scores, with no cliff after the top ten lines.
formula: ochiai
coverage: executed
weights: scores
filter_tests: true

# A full run is most of sh's suite here, so each trial has only one.
sample: 1
