# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/html_renderer.py", line: 228, insert_before: {line: 233}}
seeded:
  operator: insert
  location: {file: "mistletoe/html_renderer.py", lines: [228]}
  needs: deletion
  undo:
    line: "delete mistletoe/html_renderer.py#227"
    statement: "delete mistletoe/html_renderer.py#152"
  checksum: "5b7974ca344c"
  failing:
    - "test.test_html_renderer.TestHtmlRendererEscaping.test_escape_html_text_1"
    - "test.test_html_renderer.TestHtmlRendererEscaping.test_escape_html_text_2"
    - "test.test_html_renderer.TestHtmlRendererEscaping.test_escape_html_text_3"
    - "test.test_html_renderer.TestHtmlRendererEscaping.test_unprocessed_html_tokens_escaped"
