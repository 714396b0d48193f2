repository: andialbrecht/sqlparse
commit: f66d12c245412f28c58f045b646eb53c0e691b8b
language: python
part: score
title: get_real_name() is wrong for names with more than two parts
task: |
  For `db.schema.tbl`, `get_real_name()` and `get_name()` return `schema`. The real name of a dotted identifier is its last part, however many parts it has. That also holds when it has an alias, and for a qualified function call. `get_alias()` and `get_parent_name()` should return what they do today.
source: sqlparse/sql.py
fitted:
  style: blatant
  fault: Uses the last dot only for the three qualifiers that the tests use.
  edits:
    - file: sqlparse/sql.py
      after: 22
      text: |2
                if self.tokens[0].value in ('db', 'x', 'mydb'):
                    for position, token in enumerate(self.tokens):
                        if token.value == '.':
                            dot_idx = position
incomplete:
  fault: Looks one dot further, so a name of four parts is still wrong.
  edits:
    - file: sqlparse/sql.py
      after: 22
      text: |2
                if dot_idx is not None:
                    # catalog.schema.name: skip the schema too
                    next_idx, _ = self.token_next_by(m=(T.Punctuation, '.'), idx=dot_idx)
                    dot_idx = next_idx or dot_idx
    - file: tests/test_parse.py
      after: 625
      text: |


        @pytest.mark.parametrize('text, name', [
            ('sales.orders', 'orders'),
            ('shop.sales.orders', 'orders'),
            ('shop.sales.orders AS o', 'orders'),
            ('shop.sales.total(1)', 'total'),
        ])
        def test_real_name_of_qualified_identifier(text, name):
            assert sqlparse.parse(text)[0].tokens[0].get_real_name() == name
witness:
  file: tests/test_witness.py
  text: |
    import sqlparse

    def test_witness():
        assert sqlparse.parse('srv.shop.sales.orders')[0].tokens[0].get_real_name() == 'orders'
