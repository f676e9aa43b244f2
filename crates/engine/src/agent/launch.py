"""Start the agent in a process that looks as the user's own test command would make it."""

import os
import sys


def is_standard(entry: str) -> bool:
    return entry == os.path.dirname(os.__file__) or entry.endswith("lib-dynload")


def main() -> None:
    tests_path = [os.getcwd(), *sys.path[1:]]
    # The project may have a `resource.py` or a `json.py` of its own.
    sys.path[1:] = sorted(sys.path[1:], key=is_standard, reverse=True)
    imported_before = set(sys.modules)
    from regraft_agent import disguise
    from regraft_agent.job import Job

    job = Job()
    sys.path[:] = tests_path + job.lent_packages
    ahead = tests_path[: [*map(is_standard, tests_path), True].index(True)]
    disguise.hide_shadowed(set(sys.modules) - imported_before, ahead)
    job.begin()
    with disguise.Revealed():
        if job.runner == "pytest":
            from regraft_agent.pytest_driver import run
        elif job.runner == "django":
            from regraft_agent.django_driver import run
        else:
            from regraft_agent.unittest_driver import run
    run(job)


if __name__ == "__main__":
    main()
