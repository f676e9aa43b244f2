"""Downloads source archives of a package: NAME, the LAST version, and at most COUNT of them.

`pip download` would run the build script of each, which nobody has pinned and which may no longer
work. So this asks pip's own finder, under the user's index settings, and runs nothing. It saves
each archive as VERSION.tar.gz in the current folder, and prints the versions, the newest first.
"""

import hashlib
import sys
from typing import Any

from pip._internal.commands import create_command
from pip._vendor.packaging.version import InvalidVersion, Version


def main(name: str, last: Version, count: int) -> None:
    command: Any = create_command("download")
    options, _ = command.parse_args(["--no-binary", ":all:", "--no-cache-dir", "--no-input"])
    with command.main_context():
        session = command.get_default_session(options)
        finder = command._build_package_finder(options, session, ignore_requires_python=True)
        links = {}
        for found in finder.find_all_candidates(name):
            try:
                version = Version(str(found.version))
            except InvalidVersion:
                continue
            is_wanted = version == last or (version < last and not version.is_prerelease)
            if is_wanted and found.link.filename.endswith(".tar.gz"):
                links[version] = found.link
        if last not in links:
            sys.exit(f"the index has no .tar.gz of {name} {last}")
        for version in sorted(links, reverse=True)[:count]:
            link = links[version]
            response = session.get(
                link.url_without_fragment, headers={"Accept-Encoding": "identity"}, stream=True
            )
            if response.status_code in (403, 404, 410) and version != last:
                continue
            if not response.ok:
                sys.exit(f"the index answered {response.status_code} for {link.filename}")
            # Some servers call the archive's own compression an encoding, which must not be undone.
            archive = response.raw.read()
            if link.hash and hashlib.new(link.hash_name, archive).hexdigest() != link.hash:
                sys.exit(f"{link.filename} does not have the hash that the index lists")
            with open(f"{version}.tar.gz", "wb") as file:
                file.write(archive)
            print(version)


main(sys.argv[1], Version(sys.argv[2]), int(sys.argv[3]))
