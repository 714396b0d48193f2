import { describe, expect, it } from 'vitest';
import type { AgentInput, ChecksInput } from '../../../src/core/engine/effect-input.js';
import { withoutCredentials, withoutTemporal, workerSecrets } from '../../../src/core/engine/workers/credentials.js';
import { baseRef, remoteClaimOf, transferRefs, workflowIdOf } from '../../../src/core/engine/workers/names.js';
import { isForWorkers, outgoingPayload, queueFor, returningPayload } from '../../../src/core/engine/workers/payload.js';
import { ActivityInput, ActivityResult, Reply } from '../../../src/core/engine/workers/protocol.js';
import { replyFault, settlesEffect } from '../../../src/core/engine/workers/reply.js';
import type { AgentFailure } from '../../../src/core/schema/values/agent-outcome.js';
import { before, claimFirst, unattended } from '../../support/stories.js';
import { BASE, BLOB, outcomeOf, PASSED, revOf, workOf } from '../../support/story.js';

const blobOf = (name: string) => workOf(name).patch;
const TASK = { spec: { path: 's', blob: blobOf('spec') }, heldOut: [{ path: 'h', blob: blobOf('hidden') }] };
const effectOf = (kind: string) =>
  claimFirst(unattended({ a: TASK }, { config: { verification: { enabled: true } } }).settle(before(kind)));
const [call, trial] = [() => effectOf('agent').input as AgentInput, () => effectOf('checks').input as ChecksInput];

const OUTCOME = { prompt: BLOB, answer: blobOf('answer'), excerpt: '', usage: { usd: 0, tokens: 0 }, cacheKey: '' };
const answer = (tree?: string, outcome = {}) =>
  Reply.parse({ kind: 'agent', worker: 'one', tree, outcome: { ...OUTCOME, durationMs: 1, ...outcome } });
const results = (...runs: object[]) =>
  Reply.parse({ kind: 'checks', worker: 'one', runs: runs.map((run) => ({ result: PASSED, durationMs: 1, ...run })) });

describe('what goes to a worker', () => {
  it('is agent calls and checks, each on its own queue if it has one, and never a landing', () => {
    expect(['agent', 'checks', 'landing'].map((kind) => isForWorkers(effectOf(kind)))).toEqual([true, true, false]);
    expect([call(), trial()].map((input) => queueFor(input, { agent: 'gpu' }, 'usual'))).toEqual(['gpu', 'usual']);
    expect(queueFor(trial(), { check: 'ci' }, 'usual')).toBe('ci');
  });

  it('holds the hidden tests for their check, and not for the agent', () => {
    expect(outgoingPayload(call())).toEqual({
      commits: [BASE.commit, BASE.commit],
      trees: [],
      blobs: [blobOf('spec')],
      reports: [],
    });
    const { trees, ...rest } = outgoingPayload({ ...trial(), suites: [{ tree: BASE.tree, report: blobOf('report') }] });
    expect(new Set(trees)).toEqual(new Set([BASE.tree]));
    expect(rest).toEqual({ commits: [revOf('a 1 1').commit], blobs: [blobOf('hidden')], reports: [blobOf('report')] });
  });
});

describe('what comes back', () => {
  it('brings the work, the texts and the test reports that it names', () => {
    expect(returningPayload(answer(BASE.tree), BASE.commit)).toEqual({
      commits: [BASE.commit],
      trees: [],
      blobs: [BLOB, blobOf('answer')],
      reports: [],
    });
    const suites = [{ tree: BASE.tree, report: blobOf('report') }];
    expect(returningPayload(results({ check: 0, kind: 'build' }, { check: 1, kind: 'test', suites }))).toMatchObject({
      commits: [],
      reports: [blobOf('report')],
    });
  });

  it('holds work if, and only if, work was asked for and the agent did not fail', () => {
    const [build, question] = [call(), { ...call(), mode: 'read-only' as const }];
    const failure = { kind: 'crashed', message: 'died' };
    expect([
      replyFault(answer(BASE.tree), build),
      replyFault(answer(), build),
      replyFault(answer(undefined, { failure }), build),
      replyFault(answer(), question),
      replyFault(answer(BASE.tree, { failure }), question),
    ]).toEqual([undefined, 'it holds no work', undefined, undefined, 'it holds edits, and none were asked for']);
  });

  it('fits the schema that was asked for', () => {
    const schema = { type: 'object', properties: { a: { type: 'number' } }, required: ['a'] };
    const question = { ...call(), mode: 'read-only' as const, schema };
    const flaws = [{ a: 1 }, { a: 'one' }, undefined].map((value) =>
      replyFault(answer(undefined, { value }), question),
    );
    expect(flaws).toEqual([undefined, ...Array(2).fill('its answer does not fit the schema')]);
  });

  it('answers the checks that were asked for, once each and in order', () => {
    const [build, test] = [
      { check: 0, kind: 'build' },
      { check: 1, kind: 'test' },
    ];
    const asked = trial();
    expect(replyFault(results(build, test), asked)).toBeUndefined();
    for (const runs of [[test, build], [build, build], [build, { ...test, kind: 'lint' }], [{ ...test, check: 99 }]]) {
      expect(replyFault(results(...runs), asked)).toBe('it holds results of checks that were not asked for');
    }
    expect([replyFault(results(build), call()), replyFault(answer(), asked)]).toEqual(
      Array(2).fill('it answers another kind of effect'),
    );
  });

  it('cannot claim a patch or a saving, which the coordinator works out', () => {
    expect(() => answer(BASE.tree, { work: workOf('x') })).toThrow('work');
    expect(() => answer(BASE.tree, { saved: { usd: 1, tokens: 1 } })).toThrow('saved');
  });

  it('is worth finding again only if it settles its effect', () => {
    const effect = effectOf('agent');
    const settles = (kind?: AgentFailure['kind']) =>
      settlesEffect(outcomeOf(effect, { agent: () => ({ failure: kind && { kind, message: '' } }) }));
    expect([settles(), settles('crashed'), settlesEffect(outcomeOf(effectOf('checks')))]).toEqual([true, true, true]);
    expect([settles('limit'), settles('credentials'), settles('unavailable')]).toEqual([false, false, false]);
    expect(settlesEffect({ type: 'loseEffect', data: { effect: 1, epoch: 1, reason: '' } })).toBe(false);
  });
});

describe("an activity's input", () => {
  const remoteClaim = { runId: 'run-1', effect: 12, epoch: 34 };
  const label = { papers: BASE.commit, code: BASE.commit };
  const isValid = (fields: object) =>
    ActivityInput.safeParse({ version: '1', remoteClaim, project: 'shop-1', prefix: '', label, ...fields }).success;

  it("names no folder outside the worker's own", () => {
    expect(['', 'web/', 'apps/web/'].filter((prefix) => !isValid({ prefix }))).toEqual([]);
    expect(['/etc/', 'web', '../', 'a/../../', 'a//'].filter((prefix) => isValid({ prefix }))).toEqual([]);
    expect(['', '../shop', 'shop/..'].filter((project) => isValid({ project }))).toEqual([]);
  });

  it("is answered by a transfer, or by a named worker's fault", () => {
    const failed = { code: 'environment', message: 'no git', hint: 'install it' };
    const receipts = [{ label }, { worker: 'one', failed }, { worker: '', failed }, {}];
    expect(receipts.map((receipt) => ActivityResult.safeParse(receipt).success)).toEqual([true, true, false, false]);
  });

  it('has names that a later driver finds again', () => {
    const refs = transferRefs(remoteClaim, 'back');
    expect([workflowIdOf(remoteClaim), refs, baseRef('abc')]).toEqual([
      'alembic/run-1/12/34',
      { papers: 'refs/alembic/parcels/run-1/12-34-back-papers', code: 'refs/alembic/parcels/run-1/12-34-back-code' },
      'refs/alembic/bases/abc',
    ]);
    expect([refs.code, `refs/heads/${refs.code}`, baseRef('abc')].map(remoteClaimOf)).toEqual([
      remoteClaim,
      undefined,
      undefined,
    ]);
  });
});

describe("a worker's secrets", () => {
  it.each([
    ['https://ghp_Token1@host/x and http://me:pw@host/y', 'https://host/x and http://host/y'],
    ['ssh://git:hunter2@host/x', 'ssh://git@host/x'],
    ['ssh://git@host:22/x, https://host/@scope', 'ssh://git@host:22/x, https://host/@scope'],
  ])('are taken out of %s', (text, clean) => expect(withoutCredentials(text)).toBe(clean));

  it("include the token or password in its remote's URL", () => {
    const remotes = ['https://me:Ab-123@host/x', 'https://Ab-123@host/x', 'ssh://Ab-123@host/x'];
    expect(remotes.map((remote) => workerSecrets({}, remote).map(({ value }) => value))).toEqual([
      ['Ab-123'],
      ['Ab-123'],
      [],
    ]);
  });

  it("leave a project's tests no way to the real cluster", () => {
    expect(withoutTemporal({ TEMPORAL_ADDRESS: 'x', PATH: 'y' })).toEqual({ PATH: 'y' });
  });
});
