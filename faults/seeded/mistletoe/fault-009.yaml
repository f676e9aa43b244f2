# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 271, replace: "        pass"}
  - {file: "mistletoe/core_tokens.py", line: 277, insert_before: {line: 271}}
seeded:
  operator: move
  location: {file: "mistletoe/core_tokens.py", lines: [271, 277]}
  needs: move
  undo:
    line: "insert mistletoe/core_tokens.py#276 before mistletoe/core_tokens.py#271; delete mistletoe/core_tokens.py#276"
    statement: "insert mistletoe/core_tokens.py#209 before mistletoe/core_tokens.py#204; delete mistletoe/core_tokens.py#209"
  checksum: "57fdf38c1a0f"
  failing:
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_images_and_links"
    - "test.test_repr.TestRepr.test_image"
    - "test.test_span_token.TestImage.test_parse"
