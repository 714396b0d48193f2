import { type Schema, Validator } from '@cfworker/json-schema';
import { digestOf } from '../base/digest.js';
import type { Json, Usage } from '../base/primitives.js';
import { blockedReason } from '../lifecycle/attempts/last-line.js';
import type { AgentFailure } from '../schema/values/agent-outcome.js';
import { contradictsItself } from '../workflows/missions/opinion.js';
import type { AgentInput } from './effect-input.js';

/**
 * The key includes the tree, or a stale edit would be returned, and the sample, or best-of-3 would get one answer three
 * times.
 */
export function cacheKey(prompt: string, { agent, model, role, mode, from, sample, schema }: AgentInput): string {
  const { type, command, args } = agent.profile;
  return digestOf({
    prompt,
    opts: { agent: { type, command, args }, model, role, mode, tree: from.tree, sample, schema },
  });
}

/** Not cached: a builder that did nothing or gave up, and a validator that gave no opinion. */
export function isCacheable(
  input: AgentInput,
  reply: { answer: string; tree?: string; value?: Json; failure?: AgentFailure },
): boolean {
  const didNothing =
    input.mode === 'build' && (reply.tree === input.from.tree || blockedReason(reply.answer) !== undefined);
  const saidNothing = input.role === 'validator' && contradictsItself(reply.value);
  return input.cache && !reply.failure && !didNothing && !saidNothing;
}

const EXCERPT_CHARS = 8000;

/** The start says what was done, and the end may say BLOCKED or ask a question. */
export function excerptOf(answer: string): string {
  const text = answer.trimEnd();
  return text.length <= EXCERPT_CHARS
    ? text
    : `${text.slice(0, EXCERPT_CHARS / 2)}\n…\n${text.slice(-EXCERPT_CHARS / 2)}`;
}

export function sumUsage(a: Usage, b: Usage): Usage {
  const sum = (x: number | null, y: number | null): number | null =>
    x === null && y === null ? null : (x ?? 0) + (y ?? 0);
  const estimatedUsd = sum(a.estimatedUsd ?? null, b.estimatedUsd ?? null);
  return {
    usd: sum(a.usd, b.usd),
    tokens: sum(a.tokens, b.tokens),
    ...(estimatedUsd === null ? {} : { estimatedUsd }),
  };
}

export function askForJson(schema: Json): string {
  return `\n\n## Your answer\n\nAnswer with one JSON value, and nothing else, that fits this JSON Schema:\n\n${JSON.stringify(schema)}\n`;
}

export function askForRepair(answer: string, problem: string): string {
  return `\n## Your last answer could not be used\n\n${problem}\n\nIt was:\n\n${excerptOf(answer)}\n\nAnswer again, with the JSON alone.\n`;
}

function parsed(text: string): Json[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}

/** Models wrap their JSON in prose and fences. Of several values the last counts, as it is the conclusion. */
function findJson(answer: string): Json | undefined {
  const fenced = answer
    .split('```')
    .filter((_, index) => index % 2 === 1)
    .at(-1)
    ?.replace(/^\w*\r?\n/, '');
  const between = (open: string, close: string): string =>
    answer.slice(answer.indexOf(open), answer.lastIndexOf(close) + 1);
  const places = [
    answer,
    fenced ?? '',
    between('{', '}'),
    answer.trimEnd().split('\n').at(-1) ?? '',
    between('[', ']'),
  ];
  return places.flatMap(parsed)[0];
}

const SHOWN_FAULTS = 20;

export function readStructured(answer: string, schema: Json): { value: Json } | { problem: string } {
  const value = findJson(answer);
  if (value === undefined) return { problem: 'it holds no JSON' };
  // zod's reading of a JSON Schema drops rules such as `minItems`. This library writes into the schema, hence the copy.
  const { valid, errors } = new Validator(structuredClone(schema) as Schema, '2020-12', false).validate(value);
  const faults = errors.slice(0, SHOWN_FAULTS).map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  return valid ? { value } : { problem: faults.join('\n') };
}
