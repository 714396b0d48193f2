import type { Hooks } from 'alembic-engine';

export const meta = { name: 'A library for durations', phases: ['build'] };

export async function run(h: Hooks): Promise<void> {
  await h.phase('build', () =>
    h.mission({
      units: [
        {
          id: 'parse',
          prompt: 'In src/parse.js, export parseDuration(text), which turns "1h30m" into seconds.',
          tests: ['test/parse.test.js'],
          proof: ['node --test test/parse.test.js'],
          fulfills: ['VAL-PARSE-001'],
        },
        {
          id: 'format',
          prompt: 'In src/format.js, export formatDuration(seconds), which turns 5400 into "1h30m". Add tests.',
        },
        {
          id: 'cli',
          dependsOn: ['parse', 'format'],
          prompt: 'Write src/sum.js, a program that prints the sum of the durations it is given. Add a test.',
          proof: ['test "$(node src/sum.js 45m 1h30m)" = 2h15m'],
          fulfills: ['VAL-SUM-001'],
        },
        {
          id: 'license',
          // Nobody but a person may give the code away.
          tier: 'T4',
          prompt: 'Release the library into the public domain.',
          proof: ['test -s LICENSE'],
          failToPass: false,
          fulfills: ['VAL-LEGAL-001'],
        },
      ],
    }),
  );
}
