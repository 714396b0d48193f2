repository: andialbrecht/sqlparse
commit: 5ca50a2ee9b39e9efeea33e01f132d628144fb69
language: python
part: score
title: split() no longer splits after BEGIN TRANSACTION
task: |
  Since we keep BEGIN ... END blocks together, a script that starts with `BEGIN TRANSACTION;` comes back from `sqlparse.split` as one statement.

  BEGIN followed by TRANSACTION or WORK, or by SQLite's DEFERRED, IMMEDIATE or EXCLUSIVE, starts a transaction and not a block. It is a statement of its own, and what follows is split as usual. Letter case should not matter, nor a line break after BEGIN. Real blocks still stay together.
source: sqlparse/engine/statement_splitter.py
fitted:
  style: blatant
  fault: Matches the two spellings in the tests, letter for letter.
  edits:
    - file: sqlparse/engine/statement_splitter.py
      after: 104
      text: |2
        
                    if value == ';':
                        text = ''.join(token.value for token in self.tokens)
                        if text in ('BEGIN TRANSACTION;', 'BEGIN\nTRANSACTION;'):
                            self._begin_depth = 0
incomplete:
  fault: Misses the SQLite forms unless TRANSACTION follows.
  edits:
    - file: sqlparse/engine/statement_splitter.py
      after: 63
      text: |2+
                # BEGIN [DEFERRED | IMMEDIATE | EXCLUSIVE] TRANSACTION opens no block
                if unified in ('TRANSACTION', 'WORK') and self._begin_depth == 1:
                    words = [t.value.upper() for t in self.tokens if t.is_keyword]
                    if words[0] == 'BEGIN' and len(words) <= 2:
                        self._begin_depth = 0
                    return 0

witness:
  file: tests/test_witness.py
  text: |
    import sqlparse

    def test_witness():
        for start in ('begin transaction', 'BEGIN WORK', 'BEGIN DEFERRED', 'BEGIN\nIMMEDIATE', 'begin exclusive'):
            assert len(sqlparse.split(start + '; select 1; commit;')) == 3
