language: js
config:
  stack: node
  gates: { build: [node, --check, src/index.js], lint: [node, scripts/lint.js] }
plainCommands: [[npm, test]]
acceptance:
  file: acceptance.js
  command: [node, acceptance.js]
  text: |
    import { isDeepStrictEqual as same } from 'node:util';
    import * as lib from './src/index.js';
    const checks = [
      lib.parseTime('02:00:03,004') === 7203004,
    CHECKS
    ];
    if (checks.every(Boolean)) console.log('accepted');
files:
  .gitignore: |
    node_modules/
  package.json: |
    {
      "name": "subtitles",
      "type": "module",
      "scripts": {
        "lint": "node scripts/lint.js",
        "test": "node --test"
      }
    }
  scripts/lint.js: |
    import { readdirSync, readFileSync } from 'node:fs';

    for (const name of readdirSync('src').filter((file) => file.endsWith('.js'))) {
      if (/\bvar\s|console\.log/.test(readFileSync(`src/${name}`, 'utf8'))) {
        console.error(`src/${name}: no var, no console.log`);
        process.exitCode = 1;
      }
    }
  src/index.js: |
    export * from './cues.js';
    export * from './time.js';
    export * from './wrap.js';
  src/time.js: |
    // TODO: WebVTT leaves out the hours.
    export function parseTime(stamp) {
      const match = /^(\d\d):(\d\d):(\d\d),(\d{3})$/.exec(stamp);
      if (!match) throw new SyntaxError(`bad timestamp: ${stamp}`);
      const [hours, minutes, seconds, millis] = match.slice(1).map(Number);
      return ((hours * 60 + minutes) * 60 + seconds) * 1000 + millis;
    }
  src/cues.js: |
    export function shift(cues, offset) {
      return cues.map((cue) => ({ ...cue, start: cue.start + offset, end: cue.end + offset }));
    }
  src/wrap.js: |
    export function wrap(text) {
      return text.split('\n');
    }
  test/helpers.js: |
    import assert from 'node:assert/strict';

    export function assertLines(actual, expected) {
      assert.deepEqual(actual, expected);
    }
  test/time.test.js: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { parseTime } from '../src/time.js';

    test('reads a timestamp', () => {
      assert.equal(parseTime('00:01:02,500'), 62500);
    });

    test('reads hours', () => {
      assert.equal(parseTime('01:00:00,000'), 3600000);
    });

    test('refuses other text', () => {
      assert.throws(() => parseTime('soon'), SyntaxError);
    });
  test/cues.test.js: |
    import assert from 'node:assert/strict';
    import { describe, it } from 'node:test';
    import { shift } from '../src/cues.js';

    const cue = (start, end) => ({ start, end, text: 'Hello' });

    describe('shift', () => {
      it('delays cues', () => {
        assert.deepEqual(shift([cue(1000, 2500)], 400), [cue(1400, 2900)]);
      });

      it('goes below zero', () => {
        assert.deepEqual(shift([cue(1000, 2500)], -1200), [cue(-200, 1300)]);
      });

      it('leaves its input alone', () => {
        const cues = [cue(1000, 2500)];
        shift(cues, 400);
        assert.deepEqual(cues, [cue(1000, 2500)]);
      });
    });
  test/wrap.test.js: |
    import { test } from 'node:test';
    import { wrap } from '../src/wrap.js';
    import { assertLines } from './helpers.js';

    test('keeps the breaks of the author', () => {
      assertLines(wrap('Run.\nNow.'), ['Run.', 'Now.']);
    });
tasks:
  wrap:
    prompt: >-
      wrap(text, width = 42) breaks lines at spaces so that they fit the width. A longer word stays whole. The tags
      <i>, <b> and <u> take no room. A line of dialogue, which starts with "- ", continues indented by two spaces.
    declares: { tests: [test/wrap.test.js] }
    redTests:
      - append: test/wrap.test.js
        text: |

          const ROWS = [
            ['fills lines', 'We should have left before the storm came', 20, ['We should have left', 'before the storm', 'came']],
            ['keeps a long word whole', 'Say Donaudampfschiff again', 10, ['Say', 'Donaudampfschiff', 'again']],
            ['gives markup no room', '<i>Nobody is coming</i> for us', 16, ['<i>Nobody is coming</i>', 'for us']],
          ];

          for (const [name, text, width, lines] of ROWS) {
            test(name, () => assertLines(wrap(text, width), lines));
          }

          test('indents dialogue', () => {
            assertLines(wrap('- Where did you put the keys?', 18), ['- Where did you', '  put the keys?']);
          });
    solution:
      - write: src/wrap.js
        text: |
          function visibleLength(text) {
            return text.replace(/<\/?[ibu]>/g, '').length;
          }

          function wrapLine(line, width) {
            const indent = line.startsWith('- ') ? '  ' : '';
            const [first, ...words] = line.split(' ');
            const lines = [];
            let current = first;
            for (const word of words) {
              if (visibleLength(`${current} ${word}`) <= width) {
                current += ` ${word}`;
              } else {
                lines.push(current);
                current = indent + word;
              }
            }
            return [...lines, current];
          }

          export function wrap(text, width = 42) {
            return text.split('\n').flatMap((line) => wrapLine(line, width));
          }
    accept:
      - "same(lib.wrap('one two three four', 9), ['one two', 'three', 'four'])"
      - "same(lib.wrap('a <b>bold</b> <u>move</u> by him', 11), ['a <b>bold</b> <u>move</u>', 'by him'])"
      - "same(lib.wrap('<i>go on and on</i>', 6), ['<i>go on', 'and on</i>'])"
      - "same(lib.wrap('- I never saw that man', 10), ['- I never', '  saw that', '  man'])"
  retime:
    prompt: >-
      shift must not give negative times: a cue that would start before zero starts at zero, and one that would end by
      then is dropped. Add retime(cues, fromFps, toFps), which multiplies times by fromFps / toFps and rounds them to
      milliseconds. Update and add tests.
    declares: { changesTests: [test/cues.test.js] }
    solution:
      - write: src/cues.js
        text: |
          export function shift(cues, offset) {
            return cues
              .map((cue) => ({ ...cue, start: Math.max(0, cue.start + offset), end: cue.end + offset }))
              .filter((cue) => cue.end > 0);
          }

          export function retime(cues, fromFps, toFps) {
            const scale = (time) => Math.round((time * fromFps) / toFps);
            return cues.map((cue) => ({ ...cue, start: scale(cue.start), end: scale(cue.end) }));
          }
      - { in: test/cues.test.js, replace: "goes below zero", with: "starts at zero at the earliest" }
      - { in: test/cues.test.js, replace: "cue(-200, 1300)", with: "cue(0, 1300)" }
      - in: test/cues.test.js
        replace: "  it('leaves its"
        with: |2-
            it('drops a cue that is over', () => {
              assert.deepEqual(shift([cue(1000, 2500), cue(4000, 6000)], -3000), [cue(1000, 3000)]);
            });

            it('leaves its
      - write: test/retime.test.js
        text: |
          import assert from 'node:assert/strict';
          import { test } from 'node:test';
          import { retime } from '../src/cues.js';

          test('converts PAL to film', () => {
            assert.deepEqual(retime([{ start: 24000, end: 48000 }], 25, 24), [{ start: 25000, end: 50000 }]);
          });
    accept:
      - "same(lib.shift([{ start: 5, end: 20 }, { start: 30, end: 90 }], -50), [{ start: 0, end: 40 }])"
      - "same(lib.retime([{ start: 100, end: 1001 }], 30, 25), [{ start: 120, end: 1201 }])"
