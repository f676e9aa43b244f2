"""Say whether this interpreter compiles each source that it is sent. Nothing is executed.

A request is a line with the length, then that many bytes. The answer is a line, empty for yes.
"""

import sys
import warnings


def complaint(source: bytes) -> str:
    try:
        compile(source, "<variant>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
        return ascii(f"{type(error).__name__}: {error}")[1:-1]
    return ""


def main() -> None:
    warnings.simplefilter("ignore")
    requests = sys.stdin.buffer
    for length in iter(requests.readline, b""):
        print(complaint(requests.read(int(length))), flush=True)


if __name__ == "__main__":
    main()
