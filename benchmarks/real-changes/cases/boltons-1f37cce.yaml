repository: mahmoud/boltons
commit: 1f37cce42f8d3146342ccbd45492d3b3d9c52698
language: python
part: tune
title: isoparse misreads fractional seconds
task: |
  `isoparse('2020-01-02T03:04:05.851')` gives 851 microseconds instead of 851000, and a timestamp with nanoseconds raises.

  The digits after the dot are a decimal fraction of a second, however many there are. Digits beyond microseconds should be dropped, not rounded. The `isoformat()` of any naive datetime must still come back exactly.
source: boltons/timeutils.py
fitted:
  style: disguised
  fault: Scales only fractions of three and nine digits, the lengths that the tests use.
  edits:
    - file: boltons/timeutils.py
      from: 120
      to: 120
      text: |2
            fields = _NONDIGIT_RE.split(iso_str)
            dt_args = list(map(int, fields))
            if len(fields) == 7:
                # convert the fraction from its own unit to microseconds
                multiplier, divisor = {3: (1000, 1), 9: (1, 1000)}.get(len(fields[6]), (1, 1))
                dt_args[6] = dt_args[6] * multiplier // divisor
incomplete:
  fault: Goes through a float, so some six-digit fractions lose a microsecond.
  edits:
    - file: boltons/timeutils.py
      from: 120
      to: 120
      text: |2
            fields = _NONDIGIT_RE.split(iso_str)
            dt_args = list(map(int, fields))
            if len(fields) == 7:
                # the last field is a fraction of a second; int() drops what is too fine
                dt_args[6] = int(float('0.' + fields[6]) * 1000000)
witness:
  file: tests/test_witness.py
  text: |
    from datetime import datetime
    from boltons.timeutils import isoparse

    def test_witness():
        assert isoparse('2021-05-06T07:08:09.5').microsecond == 500000
        for microsecond in range(2000):
            moment = datetime(2021, 5, 6, 7, 8, 9, microsecond)
            assert isoparse(moment.isoformat()) == moment
