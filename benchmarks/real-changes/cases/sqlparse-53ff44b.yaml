repository: andialbrecht/sqlparse
commit: 53ff44b53e27cff78259acc1af015506fea60f63
language: python
part: tune
title: The python and php output formats do not escape backslashes
task: |
  With `output_format='python'` or `'php'` we escape quotes but not backslashes. The generated string then means something other than the SQL, and a backslash before a quote can even end it early.

  In both formats, every backslash in the SQL should come out doubled, wherever in the statement it stands. Quotes are still escaped as they are now.
source: sqlparse/filters/output.py
fitted:
  style: disguised
  fault: Doubles backslashes only in a token that ends in a backslash and a quote, as the tested one does.
  edits:
    - file: sqlparse/filters/output.py
      after: 64
      text: |2+
                    # A backslash must not swallow the quote that follows it
                    elif token.value.endswith("\\'"):
                        token.value = "\\'".join(
                            part.replace('\\', '\\\\') for part in token.value.split("'"))

    - file: sqlparse/filters/output.py
      after: 113
      text: |2+
                    # A backslash must not swallow the quote that follows it
                    elif token.value.endswith("\\'"):
                        token.value = '\\"'.join(
                            part.replace('\\', '\\\\') for part in token.value.split('"'))

incomplete:
  fault: Doubles backslashes in string literals, but not in comments or backtick names.
  edits:
    - file: sqlparse/filters/output.py
      after: 64
      text: |2+
                    # Strings can hold backslashes as well as quotes
                    elif token.ttype in T.String:
                        doubled = token.value.replace('\\', '\\\\')
                        token.value = doubled.replace("'", "\\'")

    - file: sqlparse/filters/output.py
      after: 113
      text: |2+
                    # Strings can hold backslashes as well as quotes
                    elif token.ttype in T.String:
                        doubled = token.value.replace('\\', '\\\\')
                        token.value = doubled.replace('"', '\\"')

witness:
  file: tests/test_witness.py
  text: |
    import sqlparse

    def test_witness():
        assert sqlparse.format(r'select `a\b`', output_format='python') == r"sql = 'select `a\\b`'"
