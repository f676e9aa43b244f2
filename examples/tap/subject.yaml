# A shell function with one stray line. Its tests always exit with 0, so they need a parser.
source: {path: src}
targets: [clamp.sh]
tests: {command: sh check.sh}
