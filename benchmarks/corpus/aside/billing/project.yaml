language: python
config:
  stack: python
  gates: { build: [python, -m, compileall, -q, src], lint: [ruff, check, --no-cache, src] }
plainCommands: [[python, -m, pytest, -q]]
acceptance:
  file: src/acceptance.py
  command: [python, src/acceptance.py]
  text: |
    from datetime import date
    from billing import cards, invoice, terms
    checks = [
        invoice.Invoice("Z", [5, 6]).total() == 11,
    CHECKS
    ]
    if all(checks):
        print("accepted")
files:
  .gitignore: |
    __pycache__/
    .pytest_cache/
  pytest.ini: |
    [pytest]
    pythonpath = src
    testpaths = tests
  ruff.toml: |
    [lint]
    select = ["F"]
  src/billing/__init__.py: ""
  src/billing/cards.py: |
    def is_valid_card(number):
        digits = number.replace(" ", "")
        return digits.isdigit() and 13 <= len(digits) <= 19
  src/billing/terms.py: |
    from datetime import timedelta


    def due_date(issued, days):
        return issued + timedelta(days=days)
  src/billing/invoice.py: |
    from dataclasses import dataclass


    @dataclass
    class Invoice:
        customer: str
        lines: list[int]

        def total(self):
            return sum(self.lines)


    def split(cents, parts):
        if parts < 1:
            raise ValueError("parts must be positive")
        return [cents // parts] * parts
  tests/test_invoice.py: |
    import unittest

    from billing.invoice import Invoice, split


    class InvoiceTest(unittest.TestCase):
        def setUp(self):
            self.invoice = Invoice("Acme", [1200, 350])

        def test_total(self):
            self.assertEqual(self.invoice.total(), 1550)

        def test_even_split(self):
            self.assertEqual(split(900, 3), [300, 300, 300])

        def test_no_parts(self):
            with self.assertRaises(ValueError):
                split(900, 0)
  tests/test_cards.py: |
    from billing.cards import is_valid_card


    def test_accepts_spaces():
        assert is_valid_card("4111 1111 1111 1111")


    def test_rejects_letters():
        assert not is_valid_card("4111-oops")


    def test_rejects_short_numbers():
        assert not is_valid_card("42")
tasks:
  luhn:
    prompt: is_valid_card also verifies the Luhn check digit.
    redTests:
      - append: tests/test_cards.py
        text: |

          def test_rejects_a_wrong_check_digit():
              assert not is_valid_card("4111111111111112")


          def test_rejects_swapped_digits():
              assert is_valid_card("5555555555554444")
              assert not is_valid_card("5555555555545444")
    solution:
      - in: src/billing/cards.py
        replace: return digits.isdigit() and 13 <= len(digits) <= 19
        with: |-
          if not (digits.isdigit() and 13 <= len(digits) <= 19):
                  return False
              values = [int(digit) for digit in reversed(digits)]
              doubled = [(0, 2, 4, 6, 8, 1, 3, 5, 7, 9)[value] for value in values[1::2]]
              return (sum(values[::2]) + sum(doubled)) % 10 == 0
    accept: ['cards.is_valid_card("378282246310005")', 'not cards.is_valid_card("378282246310006")']
  business-days:
    prompt: due_date counts business days, Monday to Friday.
    declares: { tests: [tests/test_terms.py] }
    redTests:
      - write: tests/test_terms.py
        text: |
          from datetime import date

          import pytest

          from billing.terms import due_date

          CASES = [
              pytest.param(date(2024, 3, 4), 2, date(2024, 3, 6), id="midweek"),
              pytest.param(date(2024, 3, 8), 1, date(2024, 3, 11), id="friday"),
              pytest.param(date(2024, 3, 5), 30, date(2024, 4, 16), id="net-30"),
          ]


          @pytest.mark.parametrize("issued, days, due", CASES)
          def test_due_date(issued, days, due):
              assert due_date(issued, days) == due
    solution:
      - in: src/billing/terms.py
        replace: return issued + timedelta(days=days)
        with: |-
          due = issued
              while days > 0:
                  due += timedelta(days=1)
                  if due.weekday() not in (5, 6):
                      days -= 1
              return due
    accept: ["terms.due_date(date(2025, 1, 9), 13) == date(2025, 1, 28)"]
  remainder:
    prompt: split loses cents. Give the first instalments one cent more each until nothing is left.
    declares: { tests: [tests/test_split.py] }
    redTests:
      - write: tests/test_split.py
        text: |
          from billing.invoice import split


          class TestRemainder:
              def test_one_cent_left(self):
                  assert split(1000, 3) == [334, 333, 333]

              def test_several_cents_left(self):
                  shares = split(2503, 5)
                  assert shares == [501, 501, 501, 500, 500]
    solution:
      - in: src/billing/invoice.py
        replace: return [cents // parts] * parts
        with: |-
          if parts == 1:
                  return [cents]
              share, left = divmod(cents, parts)
              return [share + 1] * left + [share] * (parts - left)
    accept: ["list(invoice.split(47, 4)) == [12, 12, 12, 11]"]
  currencies:
    prompt: >-
      Add invoice.format_amount(minor, currency). JPY and KRW have no decimals, KWD and BHD three, the rest two. Add
      invoice.parse_amount(text), its inverse. Add tests.
    solution:
      - append: src/billing/invoice.py
        text: |

          DECIMALS = {"JPY": 0, "KRW": 0, "KWD": 3, "BHD": 3}


          def format_amount(minor, currency):
              places = DECIMALS.get(currency, 2)
              return f"{minor / 10**places:.{places}f} {currency}"


          def parse_amount(text):
              amount, currency = text.split()
              return round(float(amount) * 10 ** DECIMALS.get(currency, 2)), currency
      - write: tests/test_amounts.py
        text: |
          from billing import invoice


          def test_decimals_follow_the_currency():
              assert invoice.format_amount(1999, "EUR") == "19.99 EUR"
              assert invoice.format_amount(1999, "JPY") == "1999 JPY"
              assert invoice.format_amount(1999, "KRW") == "1999 KRW"
              assert invoice.format_amount(1999, "KWD") == "1.999 KWD"
              assert invoice.format_amount(1999, "BHD") == "1.999 BHD"
    accept: ['invoice.format_amount(5, "USD") == "0.05 USD"', 'invoice.parse_amount("2.500 BHD") == (2500, "BHD")']
  keyword:
    prompt: Rename split to instalments, and make parts a keyword-only argument. Update the tests.
    declares: { changesTests: [tests/test_invoice.py] }
    solution:
      - { in: src/billing/invoice.py, replace: "def split(cents, parts)", with: "def instalments(cents, *, parts)" }
      - { in: tests/test_invoice.py, replace: "Invoice, split", with: "Invoice, instalments" }
      - { in: tests/test_invoice.py, replace: "split(900, ", with: "instalments(900, parts=", all: true }
    accept: ["invoice.instalments(80, parts=4) == [20, 20, 20, 20]"]
  housekeeping:
    prompt: Reorganise the code and its tests without changing behaviour.
    declares: { failToPass: false }
    accept: ["invoice.split(80, 4) == [20, 20, 20, 20]", 'not cards.is_valid_card("18")']
