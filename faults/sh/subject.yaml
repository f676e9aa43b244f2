# sh 1.12.14 (MIT), the subject of the PyGGI granularity study. It is downloaded at run time.
# Its tests also need lsof. All 156 pass on Python 3.6; a few fail on later versions.
source:
  pypi: sh==1.12.14
  sha256: b52bf5833ed01c7b5c5fb73a7f71b3d98d48e9b9b8764236237bdc7ecae850fc
targets: [sh.py]
tests: {runner: unittest, args: [test]}
# test.py imports coverage. Each pin is a release that supports those interpreters.
requires:
  - coverage==6.2; python_version < "3.7"
  - coverage==7.2.7; python_version >= "3.7" and python_version < "3.9"
  - coverage==7.10.7; python_version >= "3.9"
# SH_TESTS_RUNNING stays unset. It silences the errors of background commands, and then only fault
# 7's failing test reaches the handler for them, which adds three lines to the paper's suspicious set.
env: {LANG: C.UTF-8}
# Every spawn closes each descriptor up to this limit, so a low one is faster.
limits: {open_files: 256}
