# cachetools 5.5.2 (MIT), https://github.com/tkem/cachetools. It is downloaded at run time. The tests of
# 8.0 take six times as long. test_rr is left out, since it depends on chance.
source:
  pypi: cachetools==5.5.2
  sha256: 1a661caa9175d26759571b2e19580f9d6393969e5dfca11fdb1f947a23e640d4
targets: [src/cachetools]
tests:
  runner: unittest
  args:
    - tests.test_cache
    - tests.test_cached
    - tests.test_cachedmethod
    - tests.test_fifo
    - tests.test_func
    - tests.test_keys
    - tests.test_lfu
    - tests.test_lru
    - tests.test_mru
    - tests.test_tlru
    - tests.test_ttl
