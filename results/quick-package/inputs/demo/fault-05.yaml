# coupon_percent() forgets to normalise its code. Every copy of the missing line sits at another
# depth, so only a statement edit can use one.
id: demo/fault-05
subject: subject.yaml
edits:
  - {file: billing.py, line: 37, delete: true}
