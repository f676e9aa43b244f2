name: quick
faults:
  - inputs/demo/fault-01.yaml
  - inputs/demo/fault-02.yaml
  - inputs/demo/fault-03.yaml
  - inputs/demo/fault-04.yaml
  - inputs/demo/fault-05.yaml
  - inputs/demo/fault-06.yaml
levels: [line, statement]
seeds: 3
budget: 150
