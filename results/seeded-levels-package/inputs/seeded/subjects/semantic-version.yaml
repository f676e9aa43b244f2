# semantic_version 2.10.0 (BSD), https://github.com/rbarrois/python-semanticversion. It is downloaded
# at run time. Its Django fields and their tests are left out.
source:
  pypi: semantic_version==2.10.0
  sha256: bdabb6d336998cbb378d4b9db3a4b56a1e3235701dc05ea2690d9a997ed5041c
targets: [semantic_version/base.py]
tests:
  runner: unittest
  args: [tests.test_base, tests.test_match, tests.test_npm, tests.test_parsing, tests.test_spec]
