# Written by `regraft seed` with seed 0.
subject: "../subjects/mistletoe.yaml"
edits:
  - {file: "mistletoe/core_tokens.py", line: 171, find: ")", replace: ") + 1"}
seeded:
  operator: expression
  family: off_by_one
  location: {file: "mistletoe/core_tokens.py", lines: [171]}
  needs: rewrite
  undo:
    expression: "rewrite mistletoe/core_tokens.py#125 at 14..53 to shift_whitespace(string%2C title_end)"
  checksum: "57fdf38c1a0f"
  failing:
    - "test.test_latex_renderer.TestHtmlEntity.test_html_entity_in_link_target"
    - "test.test_repr.TestRepr.test_image"
    - "test.test_repr.TestRepr.test_link"
    - "test.test_span_token.TestImage.test_no_alternative_text"
    - "test.test_span_token.TestImage.test_parse"
    - "test.test_span_token.TestLink.test_parse"
    - "test.test_span_token.TestLink.test_parse_angle_bracketed_inline_link_with_space"
    - "test.test_span_token.TestLink.test_parse_children"
    - "test.test_span_token.TestLink.test_parse_multi_links"
    - "test.test_traverse.TestTraverse.test_with_included_source"
