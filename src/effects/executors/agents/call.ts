import type { Json } from '../../../core/base/primitives.js';
import { describeSecret, findSecretIn, redact, type Secrets } from '../../../core/base/secrets/secrets.js';
import { maskLikelySecrets } from '../../../core/base/secrets/values.js';
import { amountOf, rounded } from '../../../core/base/spend.js';
import {
  askForJson,
  askForRepair,
  cacheKey,
  excerptOf,
  isCacheable,
  readStructured,
  sumUsage,
} from '../../../core/engine/answer.js';
import type { AgentInput } from '../../../core/engine/effect-input.js';
import { prerankScore } from '../../../core/lifecycle/attempts/best-of.js';
import { haltFor } from '../../../core/lifecycle/pending/halt.js';
import type { AgentOutcome, Work } from '../../../core/schema/values/agent-outcome.js';
import { MIN_SHARE_USD } from '../../../core/state/selectors/shares.js';
import { learnDotenvs } from '../../store/secrets/untracked.js';
import type { Site } from '../../store/site/site.js';
import { type EffectContext, processesFor } from '../../store/site/site.js';
import { type Workspace, withWorkspace } from '../../store/workspaces/pool.js';
import { SetupFailed } from '../../store/workspaces/setup-failed.js';
import { keepWork } from '../../store/workspaces/work.js';
import { refusedFor } from '../../system/refused.js';
import type { Reply, Turn } from './adapters/adapter.js';
import { ADAPTERS } from './adapters/table.js';
import { buildForUse } from './built.js';
import { lookUp, remember } from './cache.js';
import { logPathFrom, provideLog, renderPrompt } from './prompt.js';
import { builderReach } from './reach.js';
import { type Replies, repliesFor } from './replies.js';
import { storeTests, takeTests, type WrittenTest } from './written-tests.js';

/** Callbacks for a running call. */
export type Listeners = Pick<Turn, 'report' | 'meter'>;
type Answer = Reply & {
  readonly value?: Json;
  readonly tree?: string;
  readonly work?: Work;
  readonly tests?: WrittenTest[];
};

export const labelOf = ({ task, attempt, candidate }: AgentInput): string => `${task}/attempt-${attempt}-${candidate}`;

export async function promptOf({ prompt, schema }: AgentInput, { blobs, repo }: Site): Promise<string> {
  return (
    (await renderPrompt(prompt, blobs, () => logPathFrom(repo.prefix))) +
    (schema === undefined ? '' : askForJson(schema))
  );
}

/** One call of any agent: from the cache or in a worktree, with its edits kept and its answer checked. */
export async function callAgent(
  context: EffectContext,
  input: AgentInput,
  listeners: Listeners,
): Promise<AgentOutcome> {
  const { site } = context;
  const startedAt = performance.now();
  const prompt = await promptOf(input, site);
  const key = cacheKey(prompt, input);
  const { meter } = listeners;
  const replies = meter?.claim && repliesFor(site, meter.claim, key);
  const earlier = await replies?.find(input.mode === 'build' ? labelOf(input) : undefined);
  if (earlier) meter?.report(earlier.reply.usage, earlier.epoch);
  const cached = input.cache && !earlier ? await lookUp(site, key) : undefined;
  const known = earlier?.reply ?? cached;
  const reply: Answer = known
    ? { ...known, logFiles: [] }
    : await callInWorkspace(context, input, prompt, listeners, replies);

  // Keep the work first, since it may reveal that a value in the answer or the log is a secret.
  const work =
    reply.work ??
    (reply.tree === undefined ? undefined : await keepWork(site, input.base, reply.tree, labelOf(input), input.from));
  const [promptBlob, answer, log] = await Promise.all([
    site.blobs.put(prompt),
    site.blobs.put(reply.answer),
    known ? undefined : site.blobs.putFiles(reply.logFiles),
  ]);
  if (!cached && !work?.leaks && isCacheable(input, reply)) {
    remember(site, key, {
      answer: reply.answer,
      value: reply.value,
      tree: reply.tree,
      tests: reply.tests,
      usage: reply.usage,
    });
  }
  return {
    prompt: promptBlob,
    answer,
    // Cut the redacted answer, so that half of a secret cannot survive.
    excerpt: excerptOf(await site.blobs.text(answer)),
    value: reply.value,
    log,
    work,
    tests: reply.tests && (await storeTests(site, reply.tests)),
    prerank: work && prerankScore(await site.blobs.text(work.patch)),
    session: reply.session,
    usage: cached ? { usd: 0, tokens: 0 } : reply.usage,
    cacheKey: key,
    saved: cached?.usage,
    failure: reply.failure,
    durationMs: Math.round(performance.now() - startedAt),
  };
}

function voided(reply: Answer, message: string): Answer {
  return { ...reply, value: undefined, failure: reply.failure ?? { kind: 'wrote-files', message } };
}

async function callInWorkspace(
  context: EffectContext,
  input: AgentInput,
  prompt: string,
  listeners: Listeners,
  replies: Replies | undefined,
): Promise<Answer> {
  const lease = {
    pool: 'agents',
    tree: input.from.tree,
    head: input.base.commit,
    prefer: input.session?.workspace,
    // If its last attempt broke the set-up, the agent must still be started so that it can fix that.
    tolerateSetupFailure: input.isMend || input.from.tree !== input.base.tree,
    rescueAs: input.mode === 'build' ? labelOf(input) : undefined,
  } as const;
  const noted = (reply: Answer): Answer => {
    if (reply.failure || reply.work?.leaks) replies?.forget();
    else replies?.note(reply);
    return reply;
  };
  try {
    return await withWorkspace(context, lease, async (workspace) => {
      const editedSource = input.built && (await buildForUse(context, workspace));
      await provideLog(input.prompt, context.site.blobs, workspace.top);
      const reply = await converse(
        input,
        context.site.blobs.secrets,
        turnFor(context, input, workspace, prompt, listeners),
      );
      // Each of these walks the whole worktree, so they do it side by side.
      const snapshot = input.mode === 'build' ? workspace.snapshot() : undefined;
      const snapshotEnded = snapshot?.catch(() => {});
      await learnDotenvs(context.site.repo, context.site.blobs.secrets, workspace.top).catch(async (error: unknown) => {
        await snapshotEnded;
        throw error;
      });
      const session = reply.session && { ...reply.session, workspace: workspace.name };
      if (input.role === 'examiner')
        return noted({ ...reply, tests: await takeTests(context.site, workspace, input.from.tree, reply.value) });
      const [edited] = (await editedSource?.()) ?? [];
      if (edited) return voided(reply, `it edited ${edited}, so it did not judge the delivered code`);
      if (input.mode === 'scratch') return noted(reply);
      // The work has not yet been searched for secrets, which the answer may repeat.
      if (input.mode === 'build') noted({ ...reply, session, answer: maskLikelySecrets(reply.answer) });
      const tree = await (snapshot ?? workspace.snapshot());
      if (input.mode === 'build') {
        // Keep the work before releasing the worktree, so that after a kill it is in one place or the other.
        const work = await keepWork(context.site, input.base, tree, labelOf(input), input.from);
        return noted({ ...reply, session, tree, work });
      }
      if (tree === input.from.tree) return noted(reply);
      return voided(reply, 'a read-only agent changed files');
    });
  } catch (error) {
    // Discard the reply: work in a worktree that failed is not judged.
    if (!context.signal.aborted) replies?.forget();
    if (!(error instanceof SetupFailed)) throw error;
    throw refusedFor(haltFor(error.result));
  }
}

function turnFor(
  context: EffectContext,
  input: AgentInput,
  workspace: Workspace,
  prompt: string,
  listeners: Listeners,
): Turn {
  const env = {
    ALEMBIC_RUN_ID: context.site.runId,
    ALEMBIC_TASK_ID: input.task ?? '',
    ALEMBIC_ATTEMPT: String(input.attempt ?? 1),
    ALEMBIC_CANDIDATE: String(input.candidate ?? 1),
    ALEMBIC_ROLE: input.role,
    ...(input.doubts !== undefined && { ALEMBIC_DOUBTS: String(input.doubts) }),
  };
  return {
    profile: input.agent.profile,
    model: input.model,
    mode: input.mode === 'read-only' ? 'read-only' : 'build',
    prompt,
    schema: input.schema,
    session: input.session,
    cwd: workspace.dir,
    reach: builderReach(context, workspace.top, input.proofs),
    timeoutSeconds: input.timeoutSeconds,
    processes: processesFor(context, { writable: [workspace.top], secrets: true, env }),
    tempDir: context.tempDir,
    env: context.site.env,
    shareUsd: input.share?.usd,
    ...listeners,
    report: (activity) => listeners.report(maskLikelySecrets(redact(activity, context.site.blobs.secrets))),
  };
}

/** A structured answer may become a task or a proof, so a secret in it cannot be redacted. */
function readAnswer(
  answer: string,
  schema: Parameters<typeof readStructured>[1],
  secrets: Secrets,
): ReturnType<typeof readStructured> {
  const reading = readStructured(answer, schema);
  const found = 'value' in reading ? findSecretIn(reading.value, secrets) : undefined;
  return found
    ? { problem: `it holds ${describeSecret(found.secret.name)}, which is a secret: leave that out` }
    : reading;
}

/** An answer that does not fit its schema is sent back once for repair. */
async function converse({ agent, schema, role }: AgentInput, secrets: Secrets, turn: Turn): Promise<Answer> {
  const adapter = await ADAPTERS[agent.profile.type]();
  const first = await adapter(turn);
  if (schema === undefined || first.failure) return first;
  const reading = readAnswer(first.answer, schema, secrets);
  if ('value' in reading) return { ...first, ...reading };
  // The engine asks an examiner again by itself, in a new conversation.
  if (role === 'examiner') return invalid(first, reading.problem);

  const { meter, shareUsd } = turn;
  const second = await adapter({
    ...turn,
    shareUsd: shareUsd && Math.max(MIN_SHARE_USD, rounded(shareUsd - amountOf(first.usage, 'usd'))),
    meter: meter && { overspent: meter.overspent, report: (usage) => meter.report(sumUsage(first.usage, usage)) },
    session: first.session,
    prompt: turn.prompt + askForRepair(first.answer, reading.problem),
  });
  const both = {
    ...second,
    usage: sumUsage(first.usage, second.usage),
    logFiles: [...first.logFiles, ...second.logFiles],
  };
  if (second.failure) return both;
  const repaired = readAnswer(second.answer, schema, secrets);
  return 'value' in repaired ? { ...both, ...repaired } : invalid(both, repaired.problem);
}

function invalid(reply: Reply, problem: string): Answer {
  return { ...reply, failure: { kind: 'invalid-answer', message: `the answer does not fit its schema: ${problem}` } };
}
