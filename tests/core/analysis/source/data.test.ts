import { describe, expect, it } from 'vitest';
import { isData, tokensOf } from '../../../../src/core/analysis/source/syntax/data.js';
import { parse } from './snippets.js';

describe('data', () => {
  async function dataAmong(expressions: string) {
    return (await parse('a.js', expressions)).code.parts.map(isData);
  }

  it('is spelled out, perhaps with constructors around it', async () => {
    expect(
      new Set(await dataAmong('1; [1, { a: 2 }]; P(1); Money.of(1, 2); errors.New("a"); P(1).plus(2, 3)')),
    ).toEqual(new Set([true]));
  });

  it('has no variable, no pattern and no call on an object in it', async () => {
    const others =
      'x; [1, x]; ({ a: x }); P(); P(1, x); /a/; myCart.add(1); terrors.New(1); timer.at(1); P(x).plus(1); P(1).plus(2, x)';
    expect(new Set(await dataAmong(others))).toEqual(new Set([false]));
  });

  it.each([
    [
      ['Big-News', null, true],
      ['big', 'news', 'true'],
    ],
    [
      [-12.25, 'a-1', '3-4'],
      ['-12.25', 'a', '1', '3', '4'],
    ],
    [
      ['2024-03-10', '007', 0, '0.5'],
      ['2024', '3', '10', '007', '0', '0.5'],
    ],
  ])('keeps its words and numbers however it is joined: %j', (atoms, tokens) => {
    expect(tokensOf(atoms)).toEqual(tokens);
  });
});
