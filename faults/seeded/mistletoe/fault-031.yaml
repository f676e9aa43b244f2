# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/span_token.py", line: 189, find: "getattr(match, \"dest_type\", None)", replace: "match"}
seeded:
  operator: expression
  family: unwrap
  location: {file: "mistletoe/span_token.py", lines: [189]}
  needs: ingredient
  undo:
    line: "replace mistletoe/span_token.py#188 with mistletoe/span_token.py#167"
    statement: "replace mistletoe/span_token.py#84 with mistletoe/span_token.py#75"
    expression: "rewrite mistletoe/span_token.py#84 at 17..22 to getattr(match%2C %22dest_type%22%2C None)"
  checksum: "90e2a459a425"
  failing:
    - "test.test_markdown_renderer.TestMarkdownFormatting.test_wordwrap_paragraph_with_link"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_bulleted_list"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_images_and_links"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_link_reference_definition"
    - "test.test_markdown_renderer.TestMarkdownRenderer.test_multiline_fragment"
