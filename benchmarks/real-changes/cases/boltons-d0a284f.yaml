repository: mahmoud/boltons
commit: d0a284fc7ef1aebceb54798600d73be4eeb76ed8
language: python
part: score
title: IndexedSet wraps around on negative indexes that are out of range
task: |
  On an IndexedSet of nine items, `x[-10]` returns the last item, and `x.pop(-15)` quietly removes one from the middle.

  An index that is out of range should raise IndexError, as with a list, both when reading and when popping, and leave the set as it was. It should make no difference whether items were removed earlier. Valid indexes and slices stay as they are.
source: boltons/setutils.py
fitted:
  style: disguised
  fault: Checks the range only in a set that has had items removed, as the tested sets have.
  edits:
    - file: boltons/setutils.py
      after: 157
      text: |2+
            def _check_index(self, index):
                if self.dead_indices and index < -len(self):
                    raise IndexError('index %r is out of range' % index)

    - file: boltons/setutils.py
      after: 418
      text: |2
                self._check_index(index)
    - file: boltons/setutils.py
      after: 435
      text: |2
                    self._check_index(index)
incomplete:
  fault: Mends reading, and leaves pop as it was.
  edits:
    - file: boltons/setutils.py
      after: 418
      text: |2
                if not -len(self) <= index < len(self):
                    raise IndexError('index %r is out of range' % index)
    - file: tests/test_setutils.py
      after: 239
      text: |


        def test_index_out_of_range():
            items = IndexedSet(range(20))
            items.remove(3)
            assert items[-19] == 0
            for index in (19, -20, -30):
                with raises(IndexError):
                    items[index]
            with raises(IndexError):
                items.pop(19)
            assert len(items) == 19
witness:
  file: tests/test_witness.py
  text: |
    import pytest
    from boltons.setutils import IndexedSet

    def test_witness():
        items = IndexedSet('abcde')
        with pytest.raises(IndexError):
            items.pop(-7)
        assert list(items) == list('abcde')
