import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { digestOf } from '../../../src/core/base/digest.js';
import { parseJson } from '../../../src/core/base/json.js';
import { invariant, isRefusal, refuse } from '../../../src/core/base/refusal.js';
import { didYouMean, likelyMeant } from '../../../src/core/base/spelling.js';
import {
  because,
  fenced,
  head,
  listSome,
  oneLine,
  plural,
  printable,
  shortId,
  showCommand,
  showDuration,
  tail,
} from '../../../src/core/base/text.js';
import { bullets, fileSection, jsonSchemaOf } from '../../../src/core/lifecycle/pending/prompt.js';
import { BLOB } from '../../support/story.js';

describe('a text that is too long', () => {
  it('is cut to its limit, mark included, and one that just fits is left whole', () => {
    expect([tail('abcde', 5), tail('abcdef', 5)]).toEqual(['abcde', '…cdef']);
    expect([head('x'.repeat(15), 15), head('x'.repeat(16), 15)]).toEqual(['x'.repeat(15), 'xx… [truncated]']);
    expect(head('abcdef', 3)).toBe('… [');
    expect([oneLine('abcde', 5), oneLine('abcdef', 5)]).toEqual(['abcde', 'abcd…']);
  });

  it('is a list that says how many it leaves out', () => {
    expect([listSome([...'abcde']), listSome([...'abcdefg'])]).toEqual(['a, b, c, d, e', 'a, b, c, d, e and 2 more']);
    expect([bullets([1, 2], 2, String), bullets([1, 2, 3, 4, 5], 2, String)]).toEqual([
      '- 1\n- 2',
      '- 1\n- 2\n- … and 3 more',
    ]);
  });
});

describe("somebody else's text", () => {
  it('cannot control a terminal', () => {
    expect(printable('a\r\nb\tc\x1b[2J\rd\u202ee')).toBe('a\nb\tc\ufffd[2J\ufffdd\ufffde');
    expect(oneLine('  two\n\n lines\x07 ')).toBe('two lines\ufffd');
  });

  it('cannot close its code block', () => {
    expect(fenced('plain')).toBe('```\nplain\n```');
    expect(fenced('` and ```` and ``')).toBe('`````\n` and ```` and ``\n`````');
  });

  it('is quoted where a shell would read it', () => {
    expect(showCommand(['npm', '--at=./a:b', 'two words', "it's", '', '$x', 'x;'])).toBe(
      `npm --at=./a:b 'two words' 'it'\\''s' '' '$x' 'x;'`,
    );
  });
});

it('formats counts, ids and reasons', () => {
  expect([0, 1, 2].map((count) => plural(count, 'task'))).toEqual(['0 tasks', '1 task', '2 tasks']);
  expect(shortId('0123456789abcdef')).toBe('0123456789ab');
  expect([because('why'), because(''), because(undefined)]).toEqual([': why', '', '']);
});

it.each([
  [999, '999ms'],
  [1000, '1.0s'],
  [59_400, '59.4s'],
  [59_600, '1m00s'],
  [125_000, '2m05s'],
])('shows %d ms as %s', (ms, shown) => expect(showDuration(ms)).toBe(shown));

describe('a typo', () => {
  it.each([
    ['Depends_On', ['dependsOn'], 'dependsOn'],
    ['i-d', ['id'], 'id'],
    ['ix', ['id'], undefined],
    ['apo', ['api'], 'api'],
    ['tset', ['test'], 'test'],
    ['toot', ['test'], undefined],
    ['tste', ['sett'], undefined],
    ['skhemo', ['schema'], undefined],
    ['sendbux', ['sandbox'], 'sandbox'],
    ['sendbuz', ['sandbox'], undefined],
    ['tests', ['texts', 'tests', 'test'], 'tests'],
    ['lont', ['lint', 'long'], 'lint'],
  ])('takes %s among %j for %s', (typed, known, meant) => expect(likelyMeant(typed, known)).toBe(meant));

  it('gets the usual hint when nothing is close', () => {
    expect([didYouMean('apo', ['api'], 'look'), didYouMean('zzz', ['api'], 'look')]).toEqual([
      'did you mean "api"?',
      'look',
    ]);
  });
});

it('digests a value whatever the order of its keys, as every release has', () => {
  expect(digestOf({ b: 2, a: 1, c: undefined })).toBe('QyWM_3g_5wNtikMDP4MK38YOwDc4JHNUisdCuIgpJ3c');
  expect(digestOf(undefined)).toBe(digestOf(null));
});

it('reads JSON of the right shape only, and hides no bug', () => {
  const read = (text: string) => parseJson(z.object({ a: z.number() }), text);
  expect(['{"a":1}', '{"a":"1"}', '{"a":'].map(read)).toEqual([{ a: 1 }, undefined, undefined]);
  const broken = z.number().transform(() => invariant(undefined, 'it holds'));
  expect(() => parseJson(broken, '1')).toThrow('broken invariant: it holds');
});

it('treats only null and undefined as a broken invariant, and only a refusal as a refusal', () => {
  expect([invariant(0, ''), invariant('', '')]).toEqual([0, '']);
  expect(() => invariant(null, 'it holds')).toThrow('it holds');
  expect([refuse('stale', 'm', 'h'), {}, null, 'refused'].map(isRefusal)).toEqual([true, false, false, false]);
});

it('shows an agent a file only if there is one, and a schema without its draft', () => {
  expect([fileSection('Goal', { path: 'g', blob: BLOB }), fileSection('Goal', undefined)]).toEqual([
    ['\n\n## Goal\n\n', { blob: BLOB }],
    [],
  ]);
  expect(jsonSchemaOf(z.object({ a: z.string().default('') }))).toEqual({
    type: 'object',
    properties: { a: { type: 'string', default: '' } },
  });
});
