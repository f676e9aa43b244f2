# release() forgets to normalise its product code. The other methods hold the missing line.
id: demo/fault-02
subject: subject.yaml
edits:
  - {file: inventory.py, line: 53, delete: true}
