name: paper
faults:
  - inputs/sh/fault-01.yaml
  - inputs/sh/fault-02.yaml
  - inputs/sh/fault-03.yaml
  - inputs/sh/fault-04.yaml
  - inputs/sh/fault-05.yaml
  - inputs/sh/fault-06.yaml
  - inputs/sh/fault-07.yaml
  - inputs/sh/fault-08.yaml
  - inputs/sh/fault-09.yaml
  - inputs/sh/fault-10.yaml
python: python3.6
published: pyggi-table5.csv
levels: [line, statement]
algorithms: [tabu]
seeds: 20
budget: 2000
timeout: 20
test_timeout: off
operators: [delete, replace, insert]
insert: before
except_bodies: false
formula: ochiai
coverage: not_missing
weights: top
top: 10
filter_tests: true
sample: 12
