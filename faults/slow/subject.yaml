# A correct program that wastes time and memory, for `regraft improve`.
source: {path: src}
targets: [scores.py]
tests: {runner: unittest, args: [test_scores]}
