# mistletoe 0.8.2 (MIT), https://github.com/miyuchina/mistletoe. It is downloaded at run time. From 1.0
# it scans all of Unicode on import, which costs many candidates a quarter of a second each.
source:
  pypi: mistletoe==0.8.2
  sha256: a2e354e653f29bcaf5599d8948512119ac6037e9c2f8ee77f39d55450e7d1a6c
targets: [mistletoe/*token*.py, mistletoe/*_renderer.py, mistletoe/utils.py]
tests:
  runner: unittest
  args: [discover, -s, test]
