# The test side of the real faults. Run it once, when a technique is finished: a result that has
# steered its design no longer says how it does on unseen bugs.
name: real-test
faults: [../faults/real/test/*/fault-*.yaml]
algorithms: [best_first, tabu]
levels: [all]
seeds: 1
max_time: 60
sample: 1
