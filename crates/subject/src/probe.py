"""Prints the interpreter's version and path. Python 2 runs it too, so that it can be refused."""

import json
import sys

print(json.dumps([list(sys.version_info[:3]), sys.executable]))
