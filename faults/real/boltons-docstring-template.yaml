# The bug that upstream commit 21d37fc8a8f9 mended, put back.
id: real/boltons-docstring-template
subject: subjects/boltons.yaml
edits:
  - file: boltons/funcutils.py
    line: 892
    insert_before: |2-
              if self.doc:
                  tmpl += '\n    """{doc}"""'
