import { describe, expect, it } from 'vitest';
import { beside, layOut } from '../../../src/cli/cockpit/browser/graph/layout.js';
import { attemptsIn } from '../../../src/cli/cockpit/browser/history/attempts.js';
import { scaleFor } from '../../../src/cli/cockpit/browser/history/scale.js';
import type { Span } from '../../../src/cli/cockpit/browser/history/spans.js';
import { shortNames } from '../../../src/cli/cockpit/browser/parts/short-names.js';
import { stories } from '../../core/reports/audit/stories.js';
import { dag, failed, given } from '../../support/story.js';

function layered(ranks: number, width: number) {
  return Array.from({ length: ranks * width }, (_, n) => ({
    id: `t${n}`,
    rank: Math.floor(n / width),
    parents: n < width ? [] : [`t${n - width}`],
  }));
}

describe('the layout of a graph', () => {
  it.each([
    ['one task', 1, 1, 'cards'],
    ['a small graph', 4, 3, 'cards'],
    ['a wide one', 1, 40, 'tiles'],
    ['a long chain', 2000, 1, 'tiles'],
    ['a thousand tasks', 20, 50, 'tiles'],
  ])('gives each task of %s a place of its own, below its parents', (_, ranks, width, style) => {
    const nodes = layered(ranks, width);
    const layout = layOut(nodes);
    const boxes = [...layout.boxes.values()];
    const top = (id: string) => layout.boxes.get(id)?.y ?? Number.NaN;
    expect(layout.style).toBe(style);
    expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(nodes.length);
    expect(boxes.filter((box) => box.x + box.width > layout.width || box.y + box.height > layout.height)).toEqual([]);
    expect(layout.edges.filter(({ from, to }) => top(from) < top(to))).toHaveLength(nodes.length - width);
  });

  it('leads the arrow keys to the neighbours, and nowhere past an edge', () => {
    const nodes = layered(2, 30);
    const ids = nodes.map(({ id }) => id);
    const ways = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'].map((key) =>
      beside(layOut(nodes), 't0', key, ids),
    );
    expect(ways).toEqual(['t1', 't6', undefined, undefined]);
  });
});

describe("the timeline's scale", () => {
  const span = (kind: Span['kind'], start: number, end?: number): Span => ({ kind, label: '', line: '', start, end });
  const MINUTE = 60_000;
  const MORNING = 600 * MINUTE;

  it('gives the work nearly all the width, though a person took a night to approve', () => {
    const spans = [span('agent', 0, MINUTE), span('parked', MINUTE, MORNING), span('agent', MORNING)];
    const scale = scaleFor(spans, 0, MORNING + MINUTE);
    expect(scale.pauses).toEqual([{ from: MINUTE, to: MORNING }]);
    expect(scale.place(MINUTE)).toBeGreaterThan(0.45);
    expect(scale.place(MORNING)).toBeLessThan(0.55);
    expect(scale.time(scale.place(MORNING + 1000))).toBeCloseTo(MORNING + 1000);
  });

  it('copes with a run that took no time', () => {
    const scale = scaleFor([], 5, 5);
    expect([scale.place(5), scale.time(0.5)]).toEqual([0, 5]);
  });
});

it('tells ids apart that share a long prefix, and leaves the others whole', () => {
  const ids = ['a', 'b'].flatMap((side) =>
    Array.from({ length: 30 }, (_, n) => `${side}-migrate-the-billing-${n}-table`),
  );
  const names = shortNames([...ids, 'unrelated-and-very-long'], 11);
  expect(new Set([...names.values()].map((name) => name.slice(0, 11))).size).toBe(61);
  expect(names.get('unrelated-and-very-long')).toBe('unrelated-and-very-long');
});

it('takes work that is checked again after a waiver for the same attempt', () => {
  const attempts = attemptsIn(stories['a waived finding']().entries);
  expect(attempts.map(({ number, calls, verdict }) => [number, calls.length, verdict?.action])).toEqual([
    [1, 1, 'DONE'],
  ]);
});

it('says which attempts count, once an approval has started the count anew', () => {
  const run = given(dag({ a: [] }), { config: { verification: { loop: { maxAttempts: 1 } } } });
  const world = { check: () => failed() };
  const attempts = attemptsIn(run.complete('a', world).approve('a').complete('a', world).entries);
  expect(attempts.map(({ verdict }) => verdict?.reason)).toEqual([
    'all 1 attempts are used',
    'all 1 attempts are used, not counting 1 earlier one',
  ]);
});
