import type { AgentInput } from '../../../src/core/engine/effect-input.js';
import { describeEvent } from '../../../src/core/reports/log/narrate.js';
import { viewFiles } from '../../../src/core/reports/views/files.js';
import type { Hook } from '../../../src/core/schema/events/plans.js';
import type { AgentOutcome } from '../../../src/core/schema/values/agent-outcome.js';
import { DEFAULT_BOARD } from '../../../src/core/schema/values/board.js';
import { BLOB, dag, failed, given, type Setting, type Story, type World } from '../../support/story.js';

const frozen = (path: string) => ({ path, blob: BLOB });

export const dagRun = (tasks: Parameters<typeof dag>[0], setting: Setting = {}) =>
  given(dag(tasks), { kind: 'dag', ...setting });

/** A plan that has made no call yet, and has `--yes`. With `assertions` it has a contract. */
export function planRun({ assertions, ...setting }: Setting & { assertions?: string[] } = {}) {
  const contract = assertions && { contract: frozen('contract.md') };
  const scope = {
    files: { goal: frozen('GOAL.md'), plan: frozen('alembic.plan.ts'), ...contract },
    plan: { bundle: BLOB, assertions: (assertions ?? []).map((id, place) => ({ id, title: id, line: place + 1 })) },
    ...setting.scope,
  };
  return given([], { kind: 'plan', ...setting, scope, options: { confirmed: true, ...setting.options } });
}

export function step(run: Story, more: object) {
  const { retries, callCount } = run.state.plan;
  return run.try({ type: 'stepPlan', data: { retries, first: callCount + 1, calls: [], ...more } });
}

export const tryCall = (run: Story, hook: Hook, args: unknown) =>
  step(run, { calls: [{ hook, args, fingerprint: JSON.stringify([hook, args]) }] });

export function call(run: Story, hook: Hook, args: unknown) {
  const refusal = tryCall(run, hook, args);
  if (refusal) throw new Error(refusal.message);
  return run;
}

/** The plan returns, whatever its calls came to. */
export function endPlan(run: Story) {
  step(run, { ending: {} });
  return run;
}

/** A plan of one mission, taken as far as it goes. */
export const mission = (spec: object, world: World = judges(), setting: Parameters<typeof planRun>[0] = {}) =>
  endPlan(call(planRun(setting), 'mission', spec).settle(world)).settle(world);

export const unit = (id: string, fields: object = {}) => ({
  id,
  prompt: `do ${id}`,
  proof: [`prove ${id}`],
  ...fields,
});

type Answer = Partial<AgentOutcome>;

export const ballot = (score: number, rationale = `I say ${score}`): Answer => ({
  value: { scores: Object.fromEntries(DEFAULT_BOARD.axes.map(({ name }) => [name, score])), rationale },
});
export const PASS: Answer = { value: { verdict: 'pass', score: 0.9 } };
export const rejection = (...findings: string[]): Answer => ({ value: { verdict: 'fail', score: 0.2, findings } });
export const NO_JSON: Answer = { failure: { kind: 'invalid-answer', message: 'there is no JSON in it' } };

export const seatOf = (input: AgentInput) => input.name?.split('/').at(-1) ?? '';

/** By seat or by role. The judges that are not named agree to everything. */
export function judges(answers: Record<string, Answer | ((input: AgentInput) => Answer)> = {}): World {
  const usual: Record<string, Answer> = { council: ballot(8), validator: PASS, lens: { value: { findings: [] } } };
  return {
    agent(input) {
      const answer = answers[seatOf(input)] ?? answers[input.role] ?? usual[input.role];
      return typeof answer === 'function' ? answer(input) : answer;
    },
  };
}

/** One answer a call, and the last for ever after. */
export const inTurn =
  (...answers: Answer[]) =>
  () =>
    (answers.length > 1 ? answers.shift() : answers[0]) as Answer;

export const failing =
  (...commands: string[]): World['check'] =>
  (check) =>
    check.kind === 'proof' && commands.includes(check.command) ? failed() : undefined;

export const asked = (run: Story, role: string) =>
  run.inputs.filter((input): input is AgentInput => input.kind === 'agent' && input.role === role);

/** With `[blob]`, or `[last 500 of blob]`, for each text that the executor will put in. */
export const promptOf = (input?: AgentInput) =>
  (input?.prompt ?? [])
    .map((part) => (typeof part === 'string' ? part : part.tail ? `[last ${part.tail} of blob]` : '[blob]'))
    .join('');

export const ending = (run: Story) => [run.report().run.status, run.report().run.reason];
export const gate = (run: Story, name: string) => {
  const standing = run.report().gates.find((other) => other.gate === name);
  return `${standing?.status}: ${standing?.detail}`;
};
export const told = (run: Story) => run.entries.flatMap((entry) => describeEvent(entry) ?? []);

export function view(run: Story, path: string) {
  const file = viewFiles(run.state, run.report()).find((other) => other.path === path);
  return file && JSON.parse(JSON.stringify('json' in file ? file.json : 'lines' in file ? file.lines : file.blob));
}

export function amend(run: Story, settings: object, tasks?: ReturnType<typeof dag>) {
  const { scope } = run.state;
  return run.do('amend', { scope: { ...scope, settings: { ...scope.settings, ...settings } }, tasks, removed: [] });
}

export const remove = (run: Story, ...removed: string[]) => run.do('amend', { scope: run.state.scope, removed });
