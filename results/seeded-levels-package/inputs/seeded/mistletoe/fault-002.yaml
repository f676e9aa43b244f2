# Written by `regraft seed` with seed 0.
id: "mistletoe/fault-002"
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/block_token.py", line: 432, to: 435, delete: true}
  - {file: "mistletoe/block_token.py", line: 438, insert_after: {line: 432, to: 435}}
seeded:
  operator: move
  location: {file: "mistletoe/block_token.py", lines: [432, 433, 434, 435]}
  needs: move
  undo:
    statement: "insert mistletoe/block_token.py#222 before mistletoe/block_token.py#219; delete mistletoe/block_token.py#222"
  checksum: "f7d6992a86f4"
  failing:
    - "test_block_token.TestCodeFence.test_fence_code_lazy_continuation"
    - "test_block_token.TestCodeFence.test_match_fenced_code"
    - "test_block_token.TestCodeFence.test_match_fenced_code_with_tilde"
    - "test_block_token.TestCodeFence.test_mixed_code_fence"
    - "test_block_token.TestCodeFence.test_no_wrapping_newlines_code_fence"
    - "test_html_renderer.TestHTMLRenderer.test_block_code"
    - "test_html_renderer.TestHTMLRenderer.test_block_code_no_language"
