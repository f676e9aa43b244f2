"""Regraft's side of a test process. Standard library only, CPython 3.6 and later."""
