# Written by `regraft mine`.
id: "boltons/fault-26.2.0-e63077"
subject: subject.yaml
edits:
  - {file: "boltons/cacheutils.py", line: 804, to: 805, replace: "            if callable(getattr(iterable, 'iteritems', None)):\n                for key, count in iterable.iteritems():"}
mined:
  fixed_in: "26.2.0"
  checksums: {"boltons/cacheutils.py": "da940cc875b6"}
  failing:
    - "tests/test_cacheutils.py::test_threshold_counter_update_keyword_counts"
    - "tests/test_cacheutils.py::test_threshold_counter_update_mapping_compaction"
    - "tests/test_cacheutils.py::test_threshold_counter_update_mapping_counts"
