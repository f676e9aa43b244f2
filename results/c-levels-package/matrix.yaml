name: c-levels
faults:
  - inputs/hoedown/statements/fault-001.yaml
  - inputs/hoedown/statements/fault-002.yaml
  - inputs/hoedown/statements/fault-003.yaml
  - inputs/hoedown/statements/fault-004.yaml
  - inputs/hoedown/statements/fault-005.yaml
  - inputs/hoedown/statements/fault-006.yaml
  - inputs/hoedown/statements/fault-007.yaml
  - inputs/hoedown/statements/fault-008.yaml
  - inputs/hoedown/statements/fault-009.yaml
  - inputs/hoedown/statements/fault-010.yaml
  - inputs/hoedown/statements/fault-011.yaml
  - inputs/hoedown/statements/fault-012.yaml
  - inputs/hoedown/statements/fault-013.yaml
  - inputs/hoedown/statements/fault-014.yaml
  - inputs/hoedown/statements/fault-015.yaml
  - inputs/hoedown/statements/fault-016.yaml
  - inputs/hoedown/statements/fault-017.yaml
  - inputs/hoedown/statements/fault-018.yaml
  - inputs/hoedown/statements/fault-019.yaml
  - inputs/hoedown/statements/fault-020.yaml
  - inputs/hoedown/statements/fault-021.yaml
  - inputs/hoedown/statements/fault-022.yaml
  - inputs/hoedown/statements/fault-023.yaml
  - inputs/hoedown/statements/fault-024.yaml
  - inputs/hoedown/statements/fault-025.yaml
  - inputs/hoedown/statements/fault-026.yaml
  - inputs/hoedown/statements/fault-027.yaml
  - inputs/hoedown/statements/fault-028.yaml
  - inputs/hoedown/statements/fault-029.yaml
  - inputs/hoedown/statements/fault-030.yaml
levels: [line, statement]
algorithms: [tabu, best_first]
seeds: 3
budget: 100
weights: known
operators: [delete, replace, insert, move]
test_timeout_floor: 0.25
sample: 1
report: {tables: [ranking, effects, wilcoxon, fates, audit], figures: [success_by_budget]}
