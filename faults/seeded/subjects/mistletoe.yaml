# mistletoe 1.6.0 (MIT), https://github.com/miyuchina/mistletoe. It is downloaded at run time. Its
# command line and contributed renderers, and their tests, are left out.
source:
  pypi: mistletoe==1.6.0
  sha256: 92f066c4720a25fa24bf260e6413702bbff3a5b8a93af314cb6cd8589726a8e1
targets: [mistletoe/*token*.py, mistletoe/*_renderer.py, mistletoe/utils.py]
tests:
  runner: unittest
  args:
    - test.test_ast_renderer
    - test.test_block_token
    - test.test_core_tokens
    - test.test_html_renderer
    - test.test_latex_renderer
    - test.test_latex_token
    - test.test_line_numbers
    - test.test_markdown_renderer
    - test.test_repr
    - test.test_span_token
    - test.test_traverse
requires: [parameterized==0.9.0]
