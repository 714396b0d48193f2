import { describe, expect, it } from 'vitest';
import { readingOf } from '../../../../../src/core/analysis/source/tests/matchers.js';
import { lookAlikes, taken, words } from '../snippets.js';

const KNOWN =
  words(`equal equals equalf deepequal eq eql ne ok falsy nil defined exist exists greater greaterthan greaterequal greaterthanorequal
  less lessthan lessequal lessthanorequal length lengthof havelength erroris closeto indelta contain contains include includes match matches regex regexp
  instance instanceof type typeof a an`);

describe('a matcher', () => {
  it('is known by each of its spellings, and by no longer name', () => {
    expect(taken(readingOf, [...KNOWN, ...lookAlikes(KNOWN)])).toEqual(KNOWN);
  });
});
