# The development side of the real faults, on which a technique may be tuned. The libraries and
# their test requirements are downloaded with pip.
name: real-development
faults: [../faults/real/*.yaml, ../faults/real/development/*/fault-*.yaml]
algorithms: [best_first, tabu]
levels: [all]
seeds: 1
max_time: 60
sample: 1
