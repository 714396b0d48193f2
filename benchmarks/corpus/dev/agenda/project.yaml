language: ts
config:
  stack: node
  gates:
    {
      build: [esbuild, src/index.ts, --bundle, --platform=node, --packages=external, --format=esm],
      lint: [biome, lint, src],
    }
plainCommands: [[npm, test]]
acceptance:
  file: acceptance.ts
  command:
    [
      sh,
      -c,
      "esbuild acceptance.ts --bundle --platform=node --packages=external --format=esm | node --input-type=module",
    ]
  text: |
    import * as agenda from './src/index';
    const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
    const checks = [
      agenda.parseDuration('7m') === 7,
      agenda.isLeapYear(2100) === false,
      CHECKS
    ];
    if (checks.every(Boolean)) console.log('accepted');
files:
  .gitignore: |
    node_modules
  package.json: |
    {
      "name": "agenda",
      "type": "module",
      "scripts": {
        "test": "vitest run"
      },
      "devDependencies": {
        "vitest": "^4.0.0"
      }
    }
  biome.json: |
    { "linter": { "rules": { "recommended": false, "security": { "noGlobalEval": "error" } } } }
  vitest.config.js: |
    export default {
      test: {
        include: ['tests/**/*.test.ts'],
      },
    };
  src/index.ts: |
    export * from './calendar';
    export * from './duration';
    export * from './slots';
  src/calendar.ts: |
    export function isLeapYear(year: number): boolean {
      return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
    }
  src/duration.ts: |
    /** Minutes in a text such as "45m". */
    export function parseDuration(text: string): number {
      return Number.parseInt(text, 10);
    }

    export function formatDuration(minutes: number): string {
      return `${minutes} min`;
    }
  src/slots.ts: |
    export type Slot = [start: number, end: number];

    export function mergeSlots(slots: Slot[]): Slot[] {
      return slots;
    }
  tests/calendar.test.ts: |
    import { describe, expect, it } from 'vitest';
    import { isLeapYear } from '../src/calendar';

    describe('isLeapYear', () => {
      it('accepts every fourth year', () => {
        expect(isLeapYear(2024)).toBe(true);
      });

      it('refuses other years', () => {
        expect(isLeapYear(2023)).toBe(false);
      });

      it('refuses most centuries', () => {
        expect(isLeapYear(1900)).toBe(false);
      });
    });
  tests/duration.test.ts: |
    import { expect, it } from 'vitest';
    import { formatDuration, parseDuration } from '../src/duration';

    it.each([
      ['45m', 45],
      ['5m', 5],
    ])('parses %s', (text, minutes) => {
      expect(parseDuration(text)).toBe(minutes);
    });

    it('formats minutes', () => {
      expect(formatDuration(90)).toMatchSnapshot();
    });
  tests/__snapshots__/duration.test.ts.snap: |
    // Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html

    exports[`formats minutes 1`] = `"90 min"`;
tasks:
  hours:
    prompt: parseDuration also reads hours, as in "2h" and "1h30m".
    declares: { tests: [tests/duration.test.ts] }
    redTests:
      - { in: tests/duration.test.ts, replace: "['5m', 5],", with: "['5m', 5],\n  ['2h', 120],\n  ['1h30m', 90]," }
    solution:
      - in: src/duration.ts
        replace: return Number.parseInt(text, 10);
        with: |-
          const [, hours = '0', minutes = '0'] = /^(?:(\d+)h)?(?:(\d+)m)?$/.exec(text) ?? [];
            return Number(hours) * 60 + Number(minutes);
    accept: ["agenda.parseDuration('3h09m') === 189", "agenda.formatDuration(20) === '20 min'"]
  merge:
    prompt: mergeSlots sorts the slots and joins those that overlap or touch.
    declares: { tests: ["tests/slots*"] }
    redTests:
      - write: tests/helpers.ts
        text: |
          import { expect } from 'vitest';
          import { mergeSlots, type Slot } from '../src/slots';

          export function expectMerged(slots: Slot[], merged: Slot[]): void {
            expect(mergeSlots(slots)).toEqual(merged);
          }
      - write: tests/slots.test.ts
        text: |
          import { it } from 'vitest';
          import { expectMerged } from './helpers';

          it('joins overlapping slots', () => {
            expectMerged([[540, 600], [570, 660]], [[540, 660]]);
          });

          it('sorts first', () => {
            expectMerged([[780, 840], [480, 510], [510, 525]], [[480, 525], [780, 840]]);
          });

          it('leaves an empty day empty', () => {
            expectMerged([], []);
          });
    solution:
      - in: src/slots.ts
        replace: return slots;
        with: |-
          const merged: Slot[] = [];
            for (const [start, end] of [...slots].sort((a, b) => a[0] - b[0])) {
              const last = merged.at(-1);
              if (last && start <= last[1]) last[1] = Math.max(last[1], end);
              else merged.push([start, end]);
            }
            return merged;
    accept: ["same(agenda.mergeSlots([[8, 9], [1, 5], [2, 3], [9, 11]]), [[1, 5], [8, 11]])"]
  months:
    prompt: Add daysInMonth(year, month) and daysInYear(year), with tests. Months count from 1.
    solution:
      - append: src/calendar.ts
        text: |
          const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

          export function daysInMonth(year: number, month: number): number {
            if (month === 2 && isLeapYear(year)) return 29;
            return MONTH_LENGTHS[month - 1];
          }

          export function daysInYear(year: number): number {
            return isLeapYear(year) ? 366 : 365;
          }
      - write: tests/months.test.ts
        text: |
          import { expect, it } from 'vitest';
          import { daysInMonth } from '../src/calendar';

          it('knows the length of a month', () => {
            expect(daysInMonth(2023, 1)).toBe(31);
            expect(daysInMonth(2023, 2)).toBe(28);
            expect(daysInMonth(2024, 2)).toBe(29);
            expect(daysInMonth(2023, 4)).toBe(30);
          });
    accept:
      ["agenda.daysInMonth(2028, 2) === 29", "agenda.daysInMonth(2001, 11) === 30", "agenda.daysInYear(2028) === 366"]
  long-format:
    prompt: formatDuration writes whole hours apart, as in "1 h 30 min". Update its snapshot.
    declares: { changesTests: [tests/duration.test.ts, "tests/__snapshots__/**"] }
    solution:
      - in: src/duration.ts
        replace: return `${minutes} min`;
        with: |-
          if (minutes < 60) return `${minutes} min`;
            return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
      - { in: tests/__snapshots__/duration.test.ts.snap, replace: 90 min, with: 1 h 30 min }
    accept: ["agenda.formatDuration(135) === '2 h 15 min'"]
  tidy:
    prompt: Tidy the code and its tests. Behaviour stays as it is.
    declares: { failToPass: false }
