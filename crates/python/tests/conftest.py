from pathlib import Path

import pytest

from regraft import Problem

# The second assignment is the fault.
SHAPES = """\
def area(width, height):
    size = width * height
    size = width + height
    return size


def unused():
    return 0
"""

TESTS = """\
import unittest
from shapes import area
class Test(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_oblong(self): self.assertEqual(area(2, 3), 6)
"""

SUBJECT = """\
source: {path: src}
targets: [shapes.py]
tests: {runner: unittest, args: [test_shapes]}
"""


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def subject(tmp_path_factory):
    folder = tmp_path_factory.mktemp("the shapes")
    (folder / "src").mkdir()
    (folder / "src/shapes.py").write_text(SHAPES)
    (folder / "src/test_shapes.py").write_text(TESTS)
    (folder / "subject.yaml").write_text(SUBJECT)
    return folder / "subject.yaml"


@pytest.fixture(scope="session")
def problem(subject):
    with Problem(subject) as opened:
        yield opened


@pytest.fixture(scope="session")
def tap(repository):
    """A shell script, which is quick to open. Deleting point 4 repairs it."""
    return repository / "examples/tap/subject.yaml"
