faults: [../faults/demo/fault-01.yaml]
levels: [statement]
algorithms: [annealing, tabu]
seeds: 2
budget: 100
sample: 1
vary:
  temperature: [0, 0.5]
