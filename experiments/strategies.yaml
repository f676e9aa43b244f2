# The strategies against each other, on the first ten faults that scripts/seed-study seeds in each
# of three libraries.
name: strategies
faults:
  - "../faults/seeded/*/fault-00[1-9].yaml"
  - "../faults/seeded/*/fault-010.yaml"

levels: [statement]
algorithms: [tabu, random, first_improvement, best_improvement, genetic, nsga2]
seeds: 5
budget: 150

# Small enough for several generations, or samples, within the budget.
population: 20
neighbours: 20

# As in seeded.yaml.
weights: top
operators: [delete, replace, insert, move]
test_timeout_floor: 0.25
sample: 1
