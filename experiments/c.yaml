# Line edits on a C program, with and without localisation by LCOV. It needs cc, make and gcov.
name: c
faults: [../faults/c/fault-*.yaml]
levels: [line]
seeds: 5
budget: 150
vary: {weights: [scores, uniform]}
