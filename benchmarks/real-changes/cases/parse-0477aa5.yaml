repository: r1chardj0n3s/parse
commit: 0477aa58673cd957c19d377e029347ce72c08b1b
language: python
part: tune
title: Sign specifiers in number formats are rejected
task: |
  `parse('{:+.2f}', '3.14')` raises "format spec not recognised". The sign option of Python's format mini-language (`+`, `-` or a space) should be accepted for integers and floats, in the place where Python has it: after any fill and alignment, and before the zero flag, width and precision. It has no effect on what matches.
source: parse.py
fitted:
  style: disguised
  fault: Accepts a sign only right before a precision, as in the tests.
  edits:
    - file: parse.py
      after: 770
      text: |2+
            # the sign does not affect matching
            if re.match(r'[-+ ]\.', format):
                format = format[1:]

incomplete:
  fault: Looks for the sign before the alignment, not after it.
  edits:
    - file: parse.py
      after: 761
      text: |2+
            # the sign does not affect matching; the same characters can also be a fill
            if len(format) > 1 and format[0] in '+- ' and format[1] not in '<>=^':
                format = format[1:]

witness:
  file: test_witness.py
  text: |
    import parse

    def test_witness():
        assert parse.parse('{:+d}', '+12')[0] == 12
        assert parse.parse('{:>+6d}', '   +12')[0] == 12
