title: A library for durations
tasks:
  - id: parse
    title: Parse a duration
    subtask_prompt: In src/parse.js, export parseDuration(text), which turns "1h30m" into seconds.
    tests: test/parse.test.js
  - id: format
    title: Format a duration
    subtask_prompt: In src/format.js, export formatDuration(seconds), which turns 5400 into "1h30m". Add tests.
  - id: cli
    title: Add durations on the command line
    depends_on: [parse, format]
    subtask_prompt: Write src/sum.js, a program that prints the sum of the durations it is given. Add a test.
    proof: test "$(node src/sum.js 45m 1h30m)" = 2h15m
