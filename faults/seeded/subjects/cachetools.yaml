# cachetools 8.0.5 (MIT), https://github.com/tkem/cachetools. It is downloaded at run time, and needs
# Python 3.11 or later. test_threading and test_rr are left out, since they depend on timing and chance.
source:
  pypi: cachetools==8.0.5
  sha256: cc2dbc2ee6c37e275b479eb2d3600582ac084a2018c19d2365be32f039264300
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
    - tests.test_tlru
    - tests.test_ttl
