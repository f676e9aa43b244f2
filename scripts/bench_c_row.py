"""Turns the report of `regraft repair --json` into a row for `scripts/bench-c`."""

import csv
import json
import sys


def main() -> None:
    report = json.loads(sys.stdin.read() or "{}")
    patch = (report.get("patches") or [{}])[0]
    families = " ".join(edit["family"] for edit in patch.get("edits", []))
    effort = [round(report.get("seconds", 0), 1), report.get("candidates")]
    row = [sys.argv[1], *effort, families, patch.get("held_out")]
    csv.writer(sys.stdout, lineterminator="\n").writerow(row)


main()
