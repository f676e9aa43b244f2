"""The files that variants change, under whichever name the tests know them."""

# Bound now, because tests mock the `os` module's attributes.
from os import readlink
from os.path import join, realpath, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Optional


class Targets:
    def __init__(self, root: str, paths: "List[str]") -> None:
        self.root = root
        self.paths = paths
        self.folders: "Dict[str, str]" = {}
        self.indices = {self.resolve(path): index for index, path in enumerate(paths)}
        self.known: "Dict[str, Optional[int]]" = {path: at for at, path in enumerate(paths)}

    def index(self, file: str) -> "Optional[int]":
        """Which target this is, perhaps through a link of another name or a linked folder."""
        if file not in self.known:
            self.known[file] = self.indices.get(self.resolve(file))
        return self.known[file]

    def resolve(self, file: str) -> str:
        """As `realpath`, but with one system call for most files."""
        folder, name = split(join(self.root, file))
        try:
            if folder not in self.folders:
                self.folders[folder] = realpath(folder)
            file = join(self.folders[folder], name)
            readlink(file)
            return realpath(file)
        except Exception:
            return file  # It is no link or no path, or the tests have mocked the file system.
