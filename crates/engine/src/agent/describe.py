"""Print what the harness needs to know of this interpreter, and precompile the agent for it."""

import compileall
import json
import os
import platform
import site
import sys


def main() -> None:
    compileall.compile_dir(os.path.join(os.path.dirname(__file__), "regraft_agent"), quiet=2)
    description = {
        "name": platform.python_implementation() + " " + platform.python_version(),
        "version": sys.version_info[:2],
        "prefixes": [sys.prefix, sys.base_prefix],
        "path": sys.path[1:],
        "user_base": site.getuserbase(),
    }
    print("\n" + json.dumps(description))


if __name__ == "__main__":
    main()
