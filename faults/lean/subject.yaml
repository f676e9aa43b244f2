# A program with nothing to spare, on which `regraft improve` reports no gain.
source: {path: src}
targets: [digits.py]
tests: {runner: unittest, args: [test_digits]}
