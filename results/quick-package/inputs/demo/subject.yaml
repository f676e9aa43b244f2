# A small shop: stock levels and billing.
source: {path: src}
targets: [inventory.py, billing.py]
tests: {runner: unittest, args: [test_shop]}
