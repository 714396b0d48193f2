repository: r1chardj0n3s/parse
commit: 9c9ec7fe886c195a369446ec5f2a57930b627f8a
language: python
part: score
title: Allow hyphens in field names
task: |
  OpenAPI path templates have names such as `/users/{user-id}`, which we do not see as a field. Hyphens should be allowed inside a name, and the value found under the name as written: `result["user-id"]`.

  `{user-id}`, `{user_id}` and `{user.id}` are three different fields, and must be usable in one template in any order.
source: parse.py
fitted:
  style: blatant
  fault: Allows only the suffix "-id".
  edits:
    - file: parse.py
      from: 401
      to: 401
      text: |
        PARSE_RE = re.compile(r"({{|}}|{\w*(?:-id)?(?:\.\w+|\[[^]]+])*(?::[^}]+)?})")
    - file: parse.py
      after: 622
      text: |2
                group = group.replace("-id", "_id")
incomplete:
  fault: A hyphenated name raises if it comes after the name that it collides with.
  edits:
    - file: parse.py
      from: 401
      to: 401
      text: |
        PARSE_RE = re.compile(r"({{|}}|{[-\w]*(?:\.[-\w]+|\[[^]]+])*(?::[^}]+)?})")
    - file: parse.py
      after: 622
      text: |2
                # nor can a group's name have a hyphen
                group = group.replace("-", "_")
witness:
  file: tests/test_witness.py
  text: |
    import parse

    def test_witness():
        assert parse.parse('{first-name}', 'Ann')['first-name'] == 'Ann'
        assert parse.parse('{user_id}/{user-id}', '1/2').named == {'user_id': '1', 'user-id': '2'}
