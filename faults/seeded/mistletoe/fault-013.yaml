# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/markdown_renderer.py", line: 444, find: "-", replace: ""}
seeded:
  operator: expression
  family: negation
  location: {file: "mistletoe/markdown_renderer.py", lines: [444]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/markdown_renderer.py#175 at 21..22 to -1"
  checksum: "20ce6bbcfdcb"
  failing:
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_multiline_fragment"
