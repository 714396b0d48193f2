import { describe, expect, it } from 'vitest';
import * as vocabulary from '../../../src/core/source/fit/vocabulary.js';
import { taken } from '../snippets.js';

describe('what honest programs spell out', () => {
  it.each([
    [vocabulary.isStatusCode, [100, 103, 208, 308, 431, 511], [99, 104, 209, 309, 432, 512, 600, 200.5]],
    [vocabulary.isConventional, [60, 404, 65535], [61]],
    [vocabulary.isMonthLength, [28, 31], [27, 32]],
    [vocabulary.isRound, [19, -19, 25, 64], [21, -21, 63]],
    [
      vocabulary.isParticular,
      [123, -123, 1.23, 0.0123, 1051, 491, 129],
      [12, 0.012, 120, 125, 4.99, 149, 1023, 1024, -1024, 404],
    ],
    [vocabulary.isTrivial, [-1, 0, 1, 2], [-2, 3, 0.5]],
  ] as const)('%o holds for %j and not for %j', (test, yes, no) => {
    expect([...yes, ...no].filter((number) => test(number))).toEqual(yes);
  });

  it.each([
    [
      vocabulary.isTerm,
      'gold|--dry-run|.json|SAVE10|PROMOTION10|sha256|utf-8|application/json|a.b1.c|https://|c++|text/',
      'A-1001|1a|---a|password123|a,b|gold!!!!!|a-9',
    ],
    [
      vocabulary.isTerm,
      'New York|Rio De Janeiro|not found',
      'a cat|cat a|Big News Today Only|big news today|New York!|1 New York',
    ],
    [vocabulary.isTerm, '{name}|{{name}}|<file>|%s', '{1}|1{name}|{name}1|{name}!'],
    [vocabulary.isTerm, '=>|===|(?', '()|[{}]|=====|1+'],
    [vocabulary.isTerm, '127.0.0.1|[::1]|::1|&amp;|&#39;|#09f|12-25', '127.0.0.10|1-12-25|12-251|#0|1-25'],
    [vocabulary.isDateLike, '2024-03|2024-03-09T10', '12024-03|024-03|2024-3'],
    [vocabulary.isKeyword, 'TRUE|inf|-Infinity|n/a', 'untrue|truest'],
    [vocabulary.isPlaceholder, 'foo|abcdef|aabb|weak', 'food|ab|week'],
    [vocabulary.isTrivial, '| |a| é |-1|😀', 'ab|-2'],
    [vocabulary.namesAlgorithm, 'isPrime|word_count|toBinary|slugify|fibonacci', 'address|premium|account'],
    [vocabulary.namesNumberedThing, 'statusCode|weekday|HTTP_STATUS', 'codec|amount'],
    [vocabulary.namesCategory, 'month|user.role|colour', 'text'],
    [vocabulary.namesIdentity, 'userId|email', 'idle'],
  ] as const)('%o holds for %j and not for %j', (test, yes, no) => {
    expect(taken(test, `${yes}|${no}`.split('|'))).toEqual(yes.split('|'));
  });
});
