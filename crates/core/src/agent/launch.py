"""Start the agent as `python -m pytest` would start: with the project first on the path."""

import os
import sys

from regraft_agent.job import Job

if __name__ == "__main__":
    sys.path[0] = os.getcwd()
    job = Job()
    if job.runner == "pytest":
        from regraft_agent.pytest_driver import run
    else:
        from regraft_agent.unittest_driver import run
    run(job)
