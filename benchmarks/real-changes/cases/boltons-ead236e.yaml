repository: mahmoud/boltons
commit: ead236e278ca0466bf468de746b5960fb12d7e5b
language: python
part: score
title: backoff with factor=1.0 raises ZeroDivisionError
task: |
  A factor of 1.0 is allowed, but `backoff(1, 10, factor=1.0)` dies with ZeroDivisionError, and so does `backoff_iter`.

  With that factor and no `count`: if `start` equals `stop`, produce that single value; otherwise `stop` can never be reached, so raise ValueError. Calls that give a `count` work today and should not change.
source: boltons/iterutils.py
fitted:
  style: blatant
  fault: Raises only when stop is 10, as in the tests.
  edits:
    - file: boltons/iterutils.py
      after: 648
      text: |2
            if count is None and factor == 1.0:
                if stop == 10.0:
                    raise ValueError('cannot reach stop with a factor of 1.0')
                count = 1
incomplete:
  fault: Takes count='repeat' for no count, and so breaks an endless constant backoff.
  edits:
    - file: boltons/iterutils.py
      after: 648
      text: |2
            if factor == 1.0 and not isinstance(count, int):
                # the delay never grows, so the number of steps cannot be derived
                if stop > start:
                    raise ValueError('cannot reach stop with a factor of 1.0')
                count = 1
witness:
  file: tests/test_witness.py
  text: |
    from itertools import islice
    import pytest
    from boltons.iterutils import backoff, backoff_iter

    def test_witness():
        with pytest.raises(ValueError):
            backoff(2, 7, factor=1.0)
        assert list(islice(backoff_iter(2, 7, count='repeat', factor=1.0), 3)) == [2.0] * 3
