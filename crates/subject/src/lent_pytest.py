"""`python -m pytest`, from the folder in the first argument, which comes last on the path."""

import os
import runpy
import sys

sys.path[0] = os.getcwd()
sys.path.append(sys.argv.pop(1))
runpy.run_module("pytest", run_name="__main__", alter_sys=True)
