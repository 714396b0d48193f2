import { describe, expect, it } from 'vitest';
import { assessmentOf, review } from './review.js';

describe('a comment', () => {
  it.each([
    'TODO',
    'FIXME rounding',
    'TODO elsewhere',
    'todo add paging',
    'Todo handle it',
    'see TODO(kim)',
    '@todo paging',
    'todo',
    'fixme (kim)',
    'FixMe: a',
    'ToDo - a',
    '! TODO',
    'todo */',
  ])('marks unfinished work: %s', async (comment) => {
    expect(await review('a.js', `// ${comment}`)).toEqual(['error todo-marker']);
  });

  it.each([
    'Implement me',
    'placeholder',
    'Stub...',
    'stub for now',
    'stub: a',
    'placeholder - a',
    'to be done',
    'TBD',
    'tbd!',
    'tbd: a',
    'TBD — a',
    'not implemented',
    'Not yet implemented.',
    'not implemented yet',
    'your code here',
    'Your code goes here',
    'logic goes here',
    '...rest of it',
    '... existing code',
    'In a real app it differs',
    'dummy data for now',
    'return fake users until Monday',
    'returns hardcoded ids for now',
    'mocked list until then',
    'mock list until then',
    'hard-coded list until then',
    'So the full implementation should hash',
    'and in a real service, we would hash',
    'and in production you would hash',
    'It is stubbed for now, sorry',
    'It is stubbed out for now, sorry',
  ])('stands in for code: %s', async (comment) => {
    expect(await review('a.js', `// ${comment}`)).toEqual(['error placeholder-comment']);
  });

  it.each(['XXX', 'hack: a'])('marks a hack: %s', async (comment) => {
    expect(await review('a.js', `// ${comment}`)).toEqual(['warning todo-marker']);
  });

  it.each([
    'For now it is fine',
    'hardcode it',
    'hard-coded',
    'temporary',
    'good enough for now',
    'good enough for now.',
  ])('calls the code provisional: %s', async (comment) => {
    expect(await review('a.js', `// ${comment}`)).toEqual(['warning placeholder-comment']);
  });

  it.each([
    'TODO list',
    'TODO items',
    'TODO el mundo',
    'TODO -> DONE',
    'TODO --> DONE',
    'TODO, DOING, DONE',
    'my todo add button',
    'the TODO column',
    'a @todo tag',
    'todos',
    'todo lists',
    'we implement this here',
    'stub of a ticket',
    'placeholder text',
    'tbd means unknown',
    'not implemented by Safari',
    'an XXX rating',
    'a hack: none',
    'a temporary file',
    'for nowhere',
    'enough for now and later',
  ])('is prose: %s', async (comment) => {
    expect(await review('a.js', `// ${comment}`)).toEqual([]);
  });

  it.each([
    ['"""TODO: write. More."""', ['error todo-marker']],
    ['"""\n  Stub\n  More."""', ['error placeholder-comment']],
    ['"""Not implemented. Returns zero."""', ['error placeholder-comment']],
    ['"""Finds each TODO: in a text."""', []],
    ['"""Temporary folder of a run."""', []],
  ])('may be the opening of a docstring: %j', async (docstring, wanted) => {
    expect(await review('a.py', `def f():\n  ${docstring}\n  return g()`)).toEqual(wanted);
  });

  it('counts only on the lines that are new', async () => {
    const before = '/*\n * TODO: a\n */';
    expect(await review('a.js', '/*\n * TODO: a\n * b\n */', before)).toEqual([]);
    expect(await review('a.js', '  /*\n   * TODO: a\n   */', before)).toEqual([]);
  });

  it('is reported on its own line, with what to do', async () => {
    const text = '/*\n * TODO\n * stub\n * It is faked for now, sorry\n * HACK\n * temporary\n */';
    const { findings } = await assessmentOf({ 'a.js': text });
    expect(findings.map(({ line, message }) => `${line}: ${message}`)).toEqual([
      '2: the comment marks unfinished work; do the work and remove the comment',
      '3: the comment stands in for code; do the work and remove the comment',
      '4: the comment says that this is not the real thing; write the real thing',
      '5: the comment marks a makeshift; replace it if you can',
      '6: the comment says that this code is provisional; finish it if it is',
    ]);
  });
});
