# A first experiment: line against statement edits on the bundled shop. It needs only python3.
name: quick
faults: [../faults/demo/fault-*.yaml]
levels: [line, statement]
seeds: 3
budget: 150
