# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 203, to: 206, delete: true}
seeded:
  operator: delete
  location: {file: "mistletoe/core_tokens.py", lines: [202, 203]}
  needs: ingredient
  undo:
    statement: "insert mistletoe/core_tokens.py#138 before mistletoe/core_tokens.py#148"
  checksum: "57fdf38c1a0f"
  failing:
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_link_reference_definition"
