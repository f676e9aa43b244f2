"""Exits with 0 if the named module is installed. Finding it is much quicker than importing it."""

import sys
from importlib.util import find_spec

sys.exit(find_spec(sys.argv[1]) is None)
