import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import type { Json } from '../../../src/core/base/primitives.js';
import { acpAdapter } from '../../../src/effects/executors/agents/adapters/acp.js';
import type { Turn } from '../../../src/effects/executors/agents/adapters/adapter.js';
import { claudeAdapter } from '../../../src/effects/executors/agents/adapters/claude.js';
import { codexAdapter } from '../../../src/effects/executors/agents/adapters/codex.js';
import { turnWith } from '../../effects/executors/agents/turn.js';
import { TOKENS_PER_REQUEST } from './model.js';
import { RIG_AGENTS, type RigAgent, type Script, startRig } from './rig.js';

const ADAPTERS = { claude: claudeAdapter, codex: codexAdapter, gemini: acpAdapter };
const GONE = { id: '5092a657-a87a-4dcd-8911-0ea51c153448', totals: { input: 500, output: 10, usd: 0.001 } };

async function agentPlayedBy(agent: RigAgent, script: Script) {
  const rig = await startRig(agent, script);
  onTestFinished(() => rig.stop());
  async function ask(given: Partial<Turn> = {}) {
    const turn = turnWith(rig.env, { profile: rig.profile, ...given });
    return { turn, reply: await ADAPTERS[agent](turn) };
  }
  return { rig, ask };
}

const writesHello: Script = ({ results }) =>
  results.length ? { say: 'DONE' } : { write: 'hello.txt', content: 'hi\n' };

describe.each(RIG_AGENTS)('the adapter of the real %s', (agent) => {
  it('starts anew when the conversation is gone, then resumes it and counts each turn once', async () => {
    const { rig, ask } = await agentPlayedBy(agent, writesHello);
    const first = await ask({ session: GONE });
    expect(first.reply.failure).toBeUndefined();
    expect(first.reply).toMatchObject({ answer: 'DONE', usage: { tokens: 2 * TOKENS_PER_REQUEST } });
    expect(readFileSync(join(first.turn.cwd, 'hello.txt'), 'utf8')).toBe('hi\n');
    expect(first.turn.activities.join('\n')).toContain('hello.txt');
    expect(first.reply.usage.usd).toBe(agent === 'claude' ? 0.005 : null);

    const second = await ask({ session: first.reply.session, cwd: first.turn.cwd });
    expect(rig.requests.at(-1)?.remembered).toContain('DONE');
    expect(second.reply.answer).toBe('DONE');
    expect(second.reply.usage).toEqual(first.reply.usage);
  });

  it('lets a reviewer neither edit nor write through the shell, and takes its structured answer', async () => {
    const tries = [{ write: 'hello.txt', content: 'hi\n' }, { shell: 'echo hi > hello.txt' }];
    const { ask } = await agentPlayedBy(
      agent,
      ({ results }) => tries[results.length] ?? { answer: { verdict: 'pass' } },
    );
    const schema = z.toJSONSchema(z.strictObject({ verdict: z.enum(['pass', 'fail']) })) as Json;
    const { turn, reply } = await ask({ mode: 'read-only', schema });
    expect(reply.failure).toBeUndefined();
    expect(JSON.parse(reply.answer)).toEqual({ verdict: 'pass' });
    expect(existsSync(join(turn.cwd, 'hello.txt'))).toBe(false);
  });

  it('reports a permission that the builder was denied', async () => {
    const outside = {
      claude: { shell: 'node -e 1' },
      gemini: { shell: 'node -e 1' },
      codex: { write: '.git/x', content: 'x' },
    };
    const { ask } = await agentPlayedBy(agent, ({ results }) => (results.length ? { say: 'DONE' } : outside[agent]));
    const { reply } = await ask();
    expect(reply.failure).toMatchObject({ kind: 'denied', hint: expect.stringContaining('args') });
  });

  it('says that an argument was refused', async () => {
    const { rig, ask } = await agentPlayedBy(agent, writesHello);
    const { reply } = await ask({ profile: { ...rig.profile, args: ['--no-such-api-key'] } });
    expect(reply.failure).toMatchObject({ kind: 'unavailable', message: expect.stringContaining('such') });
  });
});
