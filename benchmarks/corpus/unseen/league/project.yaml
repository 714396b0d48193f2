language: python
config:
  stack: python
  gates: { build: [python, -m, compileall, -q, src], lint: [ruff, check, --no-cache, src] }
plainCommands: [[python, -m, pytest, -q]]
acceptance:
  file: src/acceptance.py
  command: [python, src/acceptance.py]
  text: |
    from league import results, table
    def order(*lines):
        return list(table.standings([results.parse_result(line) for line in lines]))
    checks = [
        order("Bari 0-2 Como") == ["Como", "Bari"],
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
    name = "league"
    version = "0.3.0"

    [tool.pytest.ini_options]
    pythonpath = ["src"]
    testpaths = ["tests"]

    [tool.ruff.lint]
    select = ["F"]
  src/league/__init__.py: ""
  src/league/results.py: |
    from typing import NamedTuple


    class Result(NamedTuple):
        home: str
        home_goals: int
        away_goals: int
        away: str


    def parse_result(line):
        home, score, away = line.split()
        home_goals, away_goals = score.split("-")
        return Result(home, int(home_goals), int(away_goals), away)
  src/league/table.py: |
    from collections import defaultdict
    from dataclasses import dataclass


    @dataclass
    class Row:
        points: int = 0
        scored: int = 0
        conceded: int = 0

        def record(self, scored, conceded):
            self.scored += scored
            self.conceded += conceded
            if scored >= conceded:
                self.points += 3 if scored > conceded else 1


    def tally(results):
        rows = defaultdict(Row)
        for result in results:
            rows[result.home].record(result.home_goals, result.away_goals)
            rows[result.away].record(result.away_goals, result.home_goals)
        return rows


    def standings(results):
        rows = tally(results)
        return sorted(rows, key=lambda team: (-rows[team].points, team))
  tests/conftest.py: |
    import pytest

    from league.results import parse_result


    @pytest.fixture
    def played():
        return lambda *lines: [parse_result(line) for line in lines]
  tests/test_table.py: |
    from league.table import standings, tally


    def test_a_win_is_three_points(played):
        assert tally(played("Ajax 2-1 PSV"))["Ajax"].points == 3


    def test_a_draw_is_one_point(played):
        assert tally(played("Ajax 1-1 PSV"))["PSV"].points == 1


    def test_most_points_first(played):
        assert standings(played("Ajax 0-1 PSV")) == ["PSV", "Ajax"]
  tests/test_results.py: |
    import pytest

    from league.results import Result, parse_result


    def test_plain_result():
        assert parse_result("Ajax 2-1 PSV") == Result("Ajax", 2, 1, "PSV")


    def test_no_score():
        with pytest.raises(ValueError):
            parse_result("Ajax v PSV")
tasks:
  tiebreak:
    prompt: >-
      In standings, teams level on points are ordered by the points from the matches among them, then by goal
      difference, then by goals scored, then by name.
    declares: { tests: [tests/test_tiebreak.py] }
    redTests:
      - write: tests/data/group.json
        text: |
          {
            "results": [
              "Ghana 1-0 Chile", "Chile 4-0 Japan", "Chile 2-0 Wales",
              "Ghana 1-0 Japan", "Wales 1-0 Ghana", "Japan 1-0 Wales"
            ],
            "order": ["Ghana", "Chile", "Japan", "Wales"]
          }
      - write: tests/test_tiebreak.py
        text: |
          import json
          from pathlib import Path

          from league.table import standings


          def test_goal_difference(played):
              assert standings(played("Ajax 1-0 Twente", "PSV 4-0 Twente")) == ["PSV", "Ajax", "Twente"]


          def test_goals_scored(played):
              assert standings(played("Ajax 1-0 Twente", "Utrecht 3-2 Twente")) == ["Utrecht", "Ajax", "Twente"]


          def test_head_to_head(played):
              assert standings(played("Porto 1-0 Benfica", "Benfica 5-0 Braga")) == ["Porto", "Benfica", "Braga"]


          def test_head_to_head_in_a_group(played):
              group = json.loads((Path(__file__).parent / "data" / "group.json").read_text())
              assert standings(played(*group["results"])) == group["order"]
    solution:
      - in: src/league/table.py
        replace: "    return sorted(rows, key=lambda team: (-rows[team].points, team))"
        with: |2-

              def head_to_head(team):
                  level = {other for other in rows if rows[other].points == rows[team].points}
                  among = [result for result in results if {result.home, result.away} <= level]
                  return tally(among)[team].points

              def rank(team):
                  row = rows[team]
                  return (-row.points, -head_to_head(team), row.conceded - row.scored, -row.scored, team)

              return sorted(rows, key=rank)
    accept:
      - 'order("Lyon 5-0 Metz", "Lyon 1-3 Nice") == ["Nice", "Lyon", "Metz"]'
      - 'order("C 9-0 D", "C 9-0 E", "B 5-0 D", "B 1-0 C", "A 1-0 B", "A 1-0 C") == ["A", "B", "C", "E", "D"]'
      - 'order("Bari 1-0 Pisa", "Como 2-1 Pisa", "Roma 2-0 Pisa") == ["Roma", "Como", "Bari", "Pisa"]'
  notation:
    prompt: >-
      parse_result accepts team names with spaces and digits, and a walkover, "Home w/o Away", which counts 3-0. Add
      parse_results(text), which reads a result a line and passes over blank lines and lines that start with "#".
    redTests:
      - append: tests/test_results.py
        text: |


          @pytest.mark.parametrize(
              "line, expected",
              [
                  ("Real Madrid 3-1 Getafe", ("Real Madrid", 3, 1, "Getafe")),
                  ("Everton 0-2 Aston Villa", ("Everton", 0, 2, "Aston Villa")),
                  ("Schalke 04 1-1 Mainz 05", ("Schalke 04", 1, 1, "Mainz 05")),
              ],
          )
          def test_long_names(line, expected):
              assert parse_result(line) == expected


          def test_walkover():
              assert parse_result("Celtic w/o Rangers") == Result("Celtic", 3, 0, "Rangers")
    solution:
      - { in: src/league/results.py, replace: "from typing", with: "import re\nfrom typing" }
      - in: src/league/results.py
        replace: "def parse_result(line):…int(away_goals), away)"
        with: |-
          def parse_result(line):
              line = line.replace(" w/o ", " 3-0 ")
              match = re.fullmatch(r"(.+) (\d+)-(\d+) (.+)", line)
              if not match:
                  raise ValueError(f"not a result: {line}")
              home, home_goals, away_goals, away = match.groups()
              return Result(home, int(home_goals), int(away_goals), away)


          def parse_results(text):
              lines = (line.strip() for line in text.splitlines())
              return [parse_result(line) for line in lines if line and not line.startswith("#")]
    accept:
      - 'tuple(results.parse_result("1860 Munich 10-0 West Ham United")) == ("1860 Munich", 10, 0, "West Ham United")'
      - 'tuple(results.parse_result("St Mirren w/o Ross County")) == ("St Mirren", 3, 0, "Ross County")'
      - 'results.parse_results("# week 1\n\nA 1-0 B\nC 2-2 D\n") == [("A", 1, 0, "B"), ("C", 2, 2, "D")]'
