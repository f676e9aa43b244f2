"""Exits with 0 if pytest is installed. Finding it is much quicker than importing it."""

import sys
from importlib.util import find_spec

sys.exit(find_spec("pytest") is None)
