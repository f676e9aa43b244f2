# Lines against statements in C, on faults that `regraft seed` made in Hoedown. It needs cc and make.
name: c-levels
faults: ["../faults/hoedown/statements/fault-*.yaml"]

levels: [line, statement]
algorithms: [tabu, best_first]
seeds: 3

# Each candidate is built, so the budget is small. It would seldom reach a fault that had to be found.
budget: 100
weights: known

# The other settings are those of seeded.yaml, which asks the same of Python.
operators: [delete, replace, insert, move]
test_timeout_floor: 0.25
sample: 1

report:
  tables: [ranking, effects, wilcoxon, fates, audit]
  figures: [success_by_budget]
