language: python
config:
  stack: python
  gates: { build: [python, -m, compileall, -q, press], lint: [ruff, check, --no-cache, press] }
plainCommands: [[python, -m, pytest, -q]]
acceptance:
  file: acceptance.py
  command: [python, acceptance.py]
  text: |
    from press import roman, slug, status, words
    checks = [
        slug.slugify("Big Red Bus") == "big-red-bus",
        slug.slugify("  a   b ") == "a-b",
    CHECKS
    ]
    if all(checks):
        print("accepted")
files:
  .gitignore: |
    __pycache__/
    .pytest_cache/
  pyproject.toml: |
    [project]
    name = "press"
    version = "0.3.0"
    dependencies = []

    [tool.pytest.ini_options]
    pythonpath = ["."]
    testpaths = ["tests"]

    [tool.ruff.lint]
    select = ["E722", "F821"]
  press/__init__.py: ""
  press/slug.py: |
    def slugify(title):
        return "-".join(title.lower().split())
  press/words.py: |
    def word_count(text):
        # FIXME: hyphenated words count as one
        return len(text.split())
  press/roman.py: |
    def to_roman(number):
        """The numeral of a chapter."""
        return "I" * number
  press/status.py: |
    def is_success(code):
        return 200 <= code < 300
  tests/test_text.py: |
    import pytest

    from press.slug import slugify
    from press.words import word_count


    def test_lowercases():
        assert slugify("Hello World") == "hello-world"


    def test_collapses_spaces():
        assert slugify(" two   words ") == "two-words"


    def test_counts_words():
        assert word_count("one two three") == 3


    def test_counts_nothing():
        assert word_count("") == 0


    @pytest.mark.xfail(reason="hyphens")
    def test_counts_hyphenated_words():
        assert word_count("well-known") == 2
tasks:
  roman:
    prompt: to_roman writes any number from 1 to 3999 in standard Roman numerals.
    declares: { tests: [tests/test_roman.py] }
    redTests:
      - write: tests/test_roman.py
        text: |
          import pytest

          from press.roman import to_roman


          @pytest.mark.parametrize(
              ("number", "numeral"),
              [
                  (1, "I"),
                  (4, "IV"),
                  (10, "X"),
                  (58, "LVIII"),
                  (1994, "MCMXCIV"),
              ],
          )
          def test_numeral(number, numeral):
              assert to_roman(number) == numeral
    solution:
      - write: press/roman.py
        text: |
          NUMERALS = {
              1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC",
              50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I",
          }


          def to_roman(number):
              """The numeral of a chapter."""
              numeral = ""
              for value, letters in NUMERALS.items():
                  times, number = divmod(number, value)
                  numeral += letters * times
              return numeral
    accept: ['str(roman.to_roman(2449)) == "MMCDXLIX"']
  accents:
    prompt: slugify strips accents and drops punctuation.
    redTests:
      - write: tests/data/slugs.json
        text: |
          {
            "Crème Brûlée": "creme-brulee",
            "What? Now!": "what-now"
          }
      - write: tests/test_accents.py
        text: |
          import json
          from pathlib import Path

          from press.slug import slugify

          SLUGS = json.loads((Path(__file__).parent / "data/slugs.json").read_text("utf-8"))


          def test_recorded_titles():
              for title, expected in SLUGS.items():
                  assert slugify(title) == expected
    solution:
      - write: press/slug.py
        text: |
          import re
          import unicodedata


          def slugify(title):
              plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
              return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))
    accept: ['slug.slugify("Año, señor.") == "ano-senor"']
  status:
    prompt: >-
      Add reason(code) for the statuses we serve (200, 301, 404, 410, 500; "Unknown" otherwise), and
      is_retryable(code), true for 429 and 5xx. Add tests.
    solution:
      - append: press/status.py
        text: |

          REASONS = {200: "OK", 301: "Moved Permanently", 404: "Not Found", 410: "Gone", 500: "Internal Server Error"}


          def reason(code):
              return REASONS.get(code, "Unknown")


          def is_retryable(code):
              return code == 429 or code >= 500
      - write: tests/test_status.py
        text: |
          from press import status


          def test_reasons():
              assert status.reason(200) == "OK"
              assert status.reason(404) == "Not Found"
              assert status.reason(500) == "Internal Server Error"
              assert status.reason(299) == "Unknown"
    accept: ['status.reason(410) == "Gone"', "status.is_retryable(503) is True", "status.is_retryable(404) is False"]
  reading-time:
    prompt: Add reading_minutes(text), at 200 words a minute, rounded up. Add tests.
    solution:
      - append: press/words.py
        text: |

          def reading_minutes(text):
              return (word_count(text) + 199) // 200
      - write: tests/test_reading.py
        text: |
          from press.words import reading_minutes


          def test_rounds_up():
              assert reading_minutes("word " * 450) == 3


          def test_short_text():
              assert reading_minutes("just a note") == 1
    accept: ['words.reading_minutes("a " * 1001) == 6']
  rename:
    prompt: Rename word_count to count_words everywhere.
    declares: { changesTests: ["tests/*.py"] }
    solution:
      - { in: press/words.py, replace: word_count, with: count_words }
      - { in: tests/test_text.py, replace: word_count, with: count_words, all: true }
    accept: ['words.count_words("a b") == 2']
  tidy:
    prompt: Tidy the code and its tests. Behaviour stays as it is.
    declares: { failToPass: false }
