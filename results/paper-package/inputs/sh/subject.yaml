source: {pypi: sh==1.12.14, sha256: b52bf5833ed01c7b5c5fb73a7f71b3d98d48e9b9b8764236237bdc7ecae850fc}
targets: [sh.py]
tests: {runner: unittest, args: [test]}
requires: ["-r ../../requirements/sh.txt"]
env: {LANG: C.UTF-8}
limits: {open_files: 256}
