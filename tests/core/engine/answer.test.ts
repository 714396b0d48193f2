import { describe, expect, it } from 'vitest';
import type { Json } from '../../../src/core/base/primitives.js';
import {
  askForJson,
  askForRepair,
  cacheKey,
  excerptOf,
  isCacheable,
  readStructured,
  sumUsage,
} from '../../../src/core/engine/answer.js';
import type { AgentInput } from '../../../src/core/engine/effect-input.js';
import { isStrict, objectSchema } from '../../../src/core/formats/streams/schemas.js';
import type { State } from '../../../src/core/state/model/state.js';
import { chooseAgent, chooseModel } from '../../../src/core/state/selectors/agents.js';

describe('the cache', () => {
  const agent = { name: 'a', profile: { type: 'claude' } };
  const input = (more: object = {}) =>
    ({ agent, role: 'builder', mode: 'build', from: { tree: 't' }, sample: 0, cache: true, ...more }) as AgentInput;

  it.each([
    { agent: { ...agent, profile: { type: 'claude', args: ['-x'] } } },
    { model: 'm' },
    { from: { tree: 'u' } },
    { sample: 1 },
  ])('tells a call with %j apart', (more) => expect(cacheKey('p', input(more))).not.toBe(cacheKey('p', input())));

  it.each([
    [{}, {}, true],
    [{ mode: 'read-only' }, { tree: 't' }, true],
    [{ role: 'validator' }, { value: { verdict: 'pass', score: 0.1 } }, false],
    [{ role: 'validator' }, { value: { verdict: 'fail', score: 0.1 } }, true],
    [{ role: 'plan' }, { value: { verdict: 'pass', score: 0.1 } }, true],
    [{ cache: false }, {}, false],
    [{}, { tree: 't' }, false],
    [{}, { answer: 'BLOCKED: why' }, false],
    [{}, { failure: { kind: 'idle', message: '' } }, false],
  ] as const)('for a call with %j and the reply %j keeps it: %s', (call, reply, isKept) => {
    expect(isCacheable(input(call), { answer: 'done', tree: 'u', ...reply })).toBe(isKept);
  });
});

describe('an answer', () => {
  it('is cut in the middle, since its end may say BLOCKED', () => {
    const [start, end] = [' '.padEnd(4000, 'a'), 'z'.repeat(4000)];
    expect(excerptOf(`${start}${end}\n`)).toBe(`${start}${end}`);
    expect(excerptOf(`${start}-${end}`)).toBe(`${start}\n…\n${end}`);
  });

  it.each([
    ['"plain"', 'plain'],
    ['First\n```json\n{"a":0}\n```\nthen\n```json\r\n{"a":1}\n```\n{ done }', { a: 1 }],
    ['a\n```\n1\n```\nb\n```\n2\n```\nc\n```\n3\n```\nd', 3],
    ['```[1,\n2]``` [sic]', [1, 2]],
    ['It is {"a":{"b":1}}, I think', { a: { b: 1 } }],
    ['Not {this}\nbut\n{"a":1}\n\n', { a: 1 }],
    ['It is [1,[2]], I think', [1, [2]]],
  ])('%j holds the JSON %j', (answer, value) => expect(readStructured(answer, {})).toEqual({ value }));

  it.each([
    [{ type: 'array', minItems: 2 }, '[1]', false],
    [{ type: 'object', required: ['a'] }, '{}', false],
    [{ properties: { a: { type: 'number' } } }, '{"a":"x"}', false],
    [{ type: 'object', properties: { a: { default: 3 } }, required: ['a'] }, '{}', false],
    [{ type: 'object', oneOf: [{ required: ['a'] }, { required: ['b'] }] }, '{"a":1}', true],
    [{ type: 'string', format: 'uri-reference' }, '"src/a.js"', true],
    [{ $defs: { n: { type: 'number' } }, items: { $ref: '#/$defs/n' } }, '[1]', true],
  ])('is held to all of %j: %s fits: %s', (schema, answer, fits) => {
    expect('value' in readStructured(answer, Object.freeze(schema))).toBe(fits);
  });

  it('that cannot be used is asked for again, with the reason', () => {
    expect(readStructured('no', {})).toEqual({ problem: 'it holds no JSON' });
    expect(readStructured('1', { type: 'string' })).toEqual({ problem: expect.stringContaining('Expected "string"') });
    expect(askForJson({ type: 'string' })).toContain('JSON Schema:\n\n{"type":"string"}');
    expect(askForRepair('no', 'why')).toContain('why\n\nIt was:\n\nno');
  });

  it('and its repair cost their sum, which is unknown only if both are', () => {
    expect(sumUsage({ usd: 1, tokens: null }, { usd: 2, tokens: null })).toEqual({ usd: 3, tokens: null });
    expect(sumUsage({ usd: null, tokens: 1 }, { usd: 2, tokens: null })).toEqual({ usd: 2, tokens: 1 });
  });
});

describe('a schema', () => {
  const closed = (properties: object) => ({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const TEXT = { type: 'string' };

  it('is enforced only for an object, and without its draft', () => {
    expect(objectSchema({ $schema: 'x', type: 'object' })).toEqual({ type: 'object' });
    expect([null, 'object', undefined].map(objectSchema)).toEqual([undefined, undefined, undefined]);
  });

  it.each([
    [
      { type: ['string', 'number', 'integer', 'boolean', 'null'], title: '', description: '', enum: [], const: 1 },
      true,
    ],
    [{ type: 'number', minimum: 0, maximum: 1, exclusiveMinimum: 0, exclusiveMaximum: 1 }, true],
    [{ type: 'array', items: TEXT, minItems: 1, maxItems: 2 }, true],
    [{ anyOf: [TEXT, closed({ a: TEXT })] }, true],
    [{ anyOf: [TEXT, {}] }, false],
    [{ ...TEXT, pattern: 'a' }, false],
    [{ type: ['string', 'object'] }, false],
    [{ type: 'array' }, false],
    [closed({ a: TEXT, b: {} }), false],
    [{ ...closed({}), additionalProperties: true }, false],
    [{ ...closed({}), properties: [] }, false],
    [{ ...closed({}), properties: 1 }, false],
    [{ ...closed({}), required: null }, false],
  ])('%j is strict enough for Codex: %s', (schema, is) => expect(isStrict(schema as Json)).toBe(is));
});

describe('the choice of an agent', () => {
  const setting = (names: string[], agent?: string, models = {}, files = {}) => {
    const agents = Object.fromEntries(names.map((name) => [name, { type: 'command' }]));
    return { scope: { settings: { agents }, dag: { models }, files }, options: { agent } } as State;
  };

  it.each([
    [['a', 'b'], 'b', 'a', 'a', 'command'],
    [['a', 'default'], 'a', undefined, 'a', 'command'],
    [['a', 'default'], undefined, undefined, 'default', 'command'],
    [['a'], undefined, undefined, 'a', 'command'],
    [['a'], 'codex', undefined, 'codex', 'codex'],
    [['codex'], 'codex', undefined, 'codex', 'command'],
  ])('among %j, with --agent %s and a task that names %s, is %s', (names, flag, wanted, name, type) => {
    expect(chooseAgent(setting(names, flag), wanted)).toEqual({ name, profile: { type } });
  });

  it('says how to name one', () => {
    expect(chooseAgent(setting(['a', 'b']), undefined)).toEqual({
      refused: 'bad-input',
      message: 'no agent is configured (alembic.config.json)',
      hint: 'add "agents": { "default": { "command": ["node", "my-agent.mjs"] } } to alembic.config.json, or pass --agent with one of a, b, claude, codex, gemini, opencode',
    });
    expect(chooseAgent(setting([], undefined, {}, { config: { path: 'c.json' } }), 'claud')).toEqual({
      refused: 'bad-input',
      message: 'there is no agent "claud" (c.json)',
      hint: 'did you mean "claude"?',
    });
  });

  it.each([
    ['own', ['fast', 'codex', '*'], 'own'],
    [undefined, ['fast', 'codex', '*'], 'fast'],
    [undefined, ['codex', '*'], 'codex'],
    [undefined, ['*'], '*'],
    [undefined, [], undefined],
  ])('with the model %s and `models` for %j gets the model %s', (model, keys, chosen) => {
    const models = Object.fromEntries(keys.map((key) => [key, { MED: key }]));
    expect(chooseModel(setting([], undefined, models), { name: 'fast', profile: { type: 'codex', model } })).toBe(
      chosen,
    );
  });
});
