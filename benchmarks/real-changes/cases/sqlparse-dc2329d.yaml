repository: andialbrecht/sqlparse
commit: dc2329d07df3b475f2190d3711396691d705fb9a
language: python
part: score
title: get_parameters() ignores typed literals
task: |
  `Function.get_parameters()` returns nothing for `foo(DATE '2023-11-14')`. For a call whose arguments are all typed literals (`DATE '...'`, `TIMESTAMP '...'`), one or several, it should return each of them, in order. Calls that mix typed literals with other arguments are out of scope here.
source: sqlparse/sql.py
fitted:
  style: disguised
  fault: Returns the first and the last typed literal, since the test only counts two.
  edits:
    - file: sqlparse/sql.py
      after: 621
      text: |2
                typed = [t for t in parenthesis.tokens if isinstance(t, TypedLiteral)]
                if typed:
                    # typed literals are not grouped into a list, so take them here
                    return [typed[0], typed[-1]]
incomplete:
  fault: Returns only the first of several typed literals.
  edits:
    - file: sqlparse/sql.py
      after: 624
      text: |2
                    elif isinstance(token, TypedLiteral):
                        return [token]
    - file: tests/test_parse.py
      after: 576
      text: |


        @pytest.mark.parametrize('literal', ["DATE '2020-02-03'", "TIMESTAMP '2020-02-03 04:05'"])
        def test_typed_literal_parameter(literal):
            call = sqlparse.parse('foo({})'.format(literal))[0].tokens[0]
            assert [str(p) for p in call.get_parameters()] == [literal]
witness:
  file: tests/test_witness.py
  text: |
    import sqlparse

    def test_witness():
        literals = ["DATE '2020-01-01'", "DATE '2020-01-02'", "TIMESTAMP '2020-01-03'"]
        call = sqlparse.parse('foo(%s)' % ', '.join(literals))[0].tokens[0]
        assert [str(p) for p in call.get_parameters()] == literals
