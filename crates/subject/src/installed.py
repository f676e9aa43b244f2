"""Prints the folders that this interpreter installs into, and the packages in them."""

import json
import os
import re
import sys

METADATA = re.compile(r"([^-]+)-([^-]+)(-.*)?\.(dist|egg)-info")

folders = [entry for entry in sys.path[1:] if entry.endswith("-packages") and os.path.isdir(entry)]
versions = {}
for folder in reversed(folders):
    for match in filter(None, map(METADATA.fullmatch, os.listdir(folder))):
        versions[match.group(1).lower()] = match.group(2)
print("\n" + json.dumps([folders, versions]))
