# The bug that upstream commit f55559acfe25 mended, put back.
id: real/semver-next-version-type
subject: subjects/semver.yaml
edits:
  - file: src/semver/version.py
    line: 642
    find: 'getattr(version, "bump_" + part)()'
    replace: 'str(getattr(version, "bump_" + part)())'
