import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { AgentProfile, AgentType } from '../../../../src/core/schema/values/agent-profile.js';
import { acpAdapter } from '../../../../src/effects/executors/agents/adapters/acp.js';
import type { Turn } from '../../../../src/effects/executors/agents/adapters/adapter.js';
import { claudeAdapter } from '../../../../src/effects/executors/agents/adapters/claude.js';
import { codexAdapter } from '../../../../src/effects/executors/agents/adapters/codex.js';
import { until } from '../../../support/project.js';
import { type Act, fakeAgent, recording } from './fake.js';
import { isAlive, tempFolder, turnWith } from './turn.js';

const adapterOf = (type: AgentType) => ({ claude: claudeAdapter, codex: codexAdapter })[type as string] ?? acpAdapter;

async function ask(type: AgentType, acts: Act[], given: Partial<Turn> = {}, profile: Partial<AgentProfile> = {}) {
  const agent = fakeAgent(type, acts, profile);
  const turn = turnWith({ PATH: process.env.PATH ?? '' }, { profile: agent.profile, cwd: tempFolder(), ...given });
  const reply = await adapterOf(type)(turn);
  return { ...reply, turn, calls: agent.calls(), argv: agent.calls().at(-1)?.argv.join(' ') };
}

describe('Claude Code', () => {
  const writes = [{ events: recording('claude/write') }];

  it('is never told to skip its permissions, and `args` cannot widen a reviewer', async () => {
    const builder = await ask('claude', writes, {}, { model: 'opus' });
    expect(builder.argv).toBe(
      '-p --output-format stream-json --verbose --include-partial-messages --model opus --permission-mode acceptEdits',
    );
    const args = ['--permission-mode', 'bypassPermissions'];
    const reviewer = await ask('claude', writes, { mode: 'read-only' }, { args });
    expect(reviewer.argv).toMatch(/--permission-mode dontAsk --tools Read,Grep,Glob --strict-mcp-config$/);
  });

  it('gets a 2 MB prompt whole, and is understood through warnings and a huge line', async () => {
    const prompt = 'é'.repeat(1_000_000);
    const noise = ['Warning: not JSON', '{"type":"resu', '42', JSON.stringify({ big: 'x'.repeat(3_000_000) })];
    const reply = await ask('claude', [{ events: [...noise, ...recording('claude/write')] }], { prompt });
    expect(reply.calls[0].prompt === prompt).toBe(true);
    expect(reply.answer).toBe('DONE');
    expect(reply.turn.activities).toEqual(['Write /WORK/wt/hello.txt', 'DONE']);
    expect(readFileSync(reply.logFiles[0], 'utf8')).toContain('Warning: not JSON');
  });

  it('is told when the conversation that it resumes has moved to another worktree', async () => {
    const reply = await ask('claude', writes, { session: { id: 'abc', workspace: '/old/worktree' } });
    expect(reply.argv).toContain('--resume abc');
    expect(reply.calls[0].prompt).toContain(`moved from /old/worktree to ${reply.turn.cwd}`);
  });

  it('starts anew when the conversation is gone, but not after a limit', async () => {
    const gone = {
      type: 'result',
      subtype: 'error_during_execution',
      is_error: true,
      errors: ['No conversation found'],
    };
    const session = { id: 'abc', totals: { usd: 0.001 } };
    const reply = await ask('claude', [{ events: [gone], code: 1 }, ...writes], { session });
    expect(reply.argv).not.toContain('--resume');
    expect(reply.usage.usd).toBe(0.005);
    const limited = await ask('claude', [{ events: recording('claude/e429fast'), code: 1 }], { session });
    expect(limited.calls).toHaveLength(1);
  });

  it('is ended in the middle of its retries of a wrong key', async () => {
    const reply = await ask('claude', [{ events: recording('claude/e401').slice(0, 3), hang: true }]);
    expect(reply.failure).toMatchObject({ kind: 'credentials', hint: expect.stringContaining('ANTHROPIC_API_KEY') });
  });

  it('runs into the total timeout however much it prints', async () => {
    const talker = { events: recording('claude/sigterm'), hang: true, chatter: true };
    expect((await ask('claude', [talker], { timeoutSeconds: 0.5 })).failure?.kind).toBe('timeout');
  });

  it('leaves no process behind when the effect is cancelled', async () => {
    const agent = fakeAgent('claude', [{ hang: true, child: true }]);
    const turn = turnWith({ PATH: process.env.PATH ?? '' }, { profile: agent.profile, cwd: tempFolder() });
    const replying = claudeAdapter(turn);
    await until(() => agent.calls().length);
    turn.cancel();
    await expect(replying).rejects.toThrow(/abort/i);
    await until(() => !isAlive(agent.calls()[0].pid) && !isAlive(agent.calls()[0].childPid));
  });
});

describe('Codex', () => {
  const writes = [{ events: recording('codex/write') }];

  it('builds in its own sandbox, which `args` may replace for a builder only', async () => {
    const resumed = await ask('codex', writes, { session: { id: 'abc' } }, { model: 'm' });
    expect(resumed.argv).toBe('exec --json -m m -s workspace-write resume abc -');
    const args = ['--sandbox', 'danger-full-access', '--oss'];
    expect((await ask('codex', writes, {}, { args })).argv).toBe('exec --json --sandbox danger-full-access --oss -');
    const reviewer = await ask('codex', writes, { mode: 'read-only' }, { args });
    expect(reviewer.argv).toBe('exec --json --oss -s read-only -c approval_policy="never" -');
  });
});

describe.each(['claude', 'codex', 'acp'] as const)('a program of the type %s', (type) => {
  it('is unavailable when it is missing', async () => {
    const { failure, usage } = await ask(type, [], {}, { command: ['no-such-agent-program'] });
    expect(failure).toMatchObject({ kind: 'unavailable', hint: expect.stringContaining('command') });
    expect(usage).toEqual({ usd: 0, tokens: 0 });
  });

  it.each([
    ['exit 0', 'unavailable'],
    ['echo null; echo "[]"; echo hello; echo null', 'unavailable'],
    ['echo "error: unknown option --api-key" >&2; exit 2', 'unavailable'],
    ['echo "Not logged in" >&2; exit 1', 'credentials'],
    ['kill -KILL $$', 'crashed'],
  ])('that only does `%s` is %s', async (script, kind) => {
    expect((await ask(type, [], {}, { command: ['sh', '-c', script] })).failure?.kind).toBe(kind);
  });
});

describe('an ACP agent', () => {
  const [initialize, session] = recording('acp/gemini-write');
  const done = { result: { stopReason: 'end_turn' } };
  const says = (text: string) => ({
    update: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } },
  });
  const asks = (kind: string, path?: string) => ({
    permission: {
      sessionId: 's',
      toolCall: { toolCallId: `${kind} ${path}`, title: kind, kind, locations: path ? [{ path }] : [] },
      options: ['allow_always', 'allow_once', 'reject_once'].map((id) => ({ optionId: id, name: id, kind: id })),
    },
  });
  const choices = ({ calls }: Awaited<ReturnType<typeof ask>>) => JSON.stringify(calls[0].received).match(/\w+_once/g);

  it.each([
    ['opencode', { usd: null, tokens: 1050, estimatedUsd: expect.any(Number) }],
    ['claude', { usd: 0.0125, tokens: 2100 }],
    ['codex', { usd: null, tokens: expect.any(Number), estimatedUsd: expect.any(Number) }],
  ])('is understood in the recording of %s', async (name, usage) => {
    const reply = await ask('acp', [{ acp: recording(`acp/${name}-write`) }]);
    expect(reply.failure).toBeUndefined();
    expect(reply).toMatchObject({ answer: 'DONE', usage });
  });

  it('counts the requests that opencode leaves out', async () => {
    expect((await ask('opencode', [{ acp: recording('acp/opencode-write') }])).usage.tokens).toBe(2100);
  });

  it.each(['gemini', 'opencode', 'codex'])('has bad credentials in the recording of %s', async (name) => {
    expect((await ask('acp', [{ acp: recording(`acp/${name}-e401`) }])).failure?.kind).toBe('credentials');
  });

  it('may edit its worktree as a builder, only read it as a reviewer, and do nothing else', async () => {
    const cwd = tempFolder();
    symlinkSync(tempFolder(), join(cwd, 'link'));
    const requests = [asks('read', 'a'), asks('edit', 'new/a'), asks('edit', '../a'), asks('edit', 'link/a')];
    const acts = [{ acp: [initialize, session, ...requests, asks('execute'), done] }];
    const builder = await ask('acp', acts, { cwd });
    expect(choices(builder)).toEqual(['allow_once', 'allow_once', 'reject_once', 'reject_once', 'reject_once']);
    expect(builder.failure).toMatchObject({ kind: 'denied', message: expect.stringContaining('execute') });
    const reviewer = await ask('acp', acts, { cwd, mode: 'read-only' });
    expect(choices(reviewer)).toEqual(['allow_once', 'reject_once', 'reject_once', 'reject_once', 'reject_once']);
  });

  it('does not answer with the history that it replays, nor trip on a line that is not JSON', async () => {
    const acp = [initialize, says('earlier'), { loaded: {} }, says('now'), done];
    const reply = await ask('acp', [{ acp: [{ raw: 'Loaded cached credentials.' }, ...acp] }], {
      session: { id: 's' },
    });
    expect(reply).toMatchObject({ answer: 'now', session: { id: 's' } });
  });

  it('fails when it stops for any reason but the end of its turn, or dies first', async () => {
    const stops = await ask('acp', [{ acp: [initialize, session, { result: { stopReason: 'max_tokens' } }] }]);
    expect(stops.failure).toMatchObject({ kind: 'crashed', message: expect.stringContaining('max_tokens') });
    const dies = await ask('acp', [{ acp: [initialize, session, says('all done')] }]);
    expect(dies.failure?.kind).toBe('crashed');
  });

  it('is started by the preset for opencode, which is given its model and kept from writing', async () => {
    const [hello, opened, ...rest] = recording('acp/opencode-write');
    const acts = [{ acp: [hello, opened, { set: { configOptions: [] } }, ...rest] }];
    const { calls, argv } = await ask('opencode', acts, { mode: 'read-only' }, { model: 'mock/m' });
    expect(argv).toBe('acp');
    expect(calls[0].received[2].params).toMatchObject({ configId: 'model', value: 'mock/m' });
    expect(JSON.parse(calls[0].env.OPENCODE_PERMISSION)).toEqual({ edit: 'deny', bash: 'deny' });
  });
});
