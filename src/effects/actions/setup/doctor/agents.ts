import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { redact } from '../../../../core/base/secrets/secrets.js';
import { addUsage, NO_SPEND, showSpend } from '../../../../core/base/spend.js';
import type { AgentProfile } from '../../../../core/schema/values/agent-profile.js';
import { PRESETS } from '../../../../core/schema/values/agent-profile.js';
import type { Settings } from '../../../../core/schema/values/settings.js';
import { restsOnEstimate } from '../../../../core/state/selectors/budget.js';
import { ADVICE } from '../../../executors/agents/adapters/advice.js';
import { ADAPTERS } from '../../../executors/agents/adapters/table.js';
import { initRepo } from '../../../system/git/repo.js';
import { installedAgents, type Survey } from '../survey.js';
import { type Diagnosis, healthy, lacking } from './diagnosis.js';

const CALL_SECONDS = 120;

function findAgent(survey: Survey, name: string, { type, command }: AgentProfile): Diagnosis {
  const program = command?.[0] ?? type;
  const path = survey.locate(program);
  if (path) return healthy(name, `${type}, at ${path}`);
  const fix = type === 'command' ? 'install it, or correct "agents" in the config' : ADVICE[type].install;
  return lacking(name, true, `${program} was not found`, fix);
}

/** In an empty repository, so that the call reads nothing and costs next to nothing. */
async function callAgent(survey: Survey, name: string, profile: AgentProfile): Promise<Diagnosis> {
  const cwd = await mkdtemp(join(survey.tempDir, 'agent-'));
  await initRepo(cwd, '');
  const adapter = await ADAPTERS[profile.type]();
  const { failure, usage } = await adapter({
    profile,
    model: profile.model,
    mode: 'read-only',
    prompt: 'This is a test of the connection. Answer with the word OK.',
    schema: undefined,
    session: undefined,
    cwd,
    timeoutSeconds: CALL_SECONDS,
    processes: survey.processes(),
    tempDir: survey.tempDir,
    report() {},
  });
  if (!failure) return healthy(name, `${profile.type} answers (${showSpend(addUsage(NO_SPEND, usage))})`);
  return {
    name,
    status: failure.kind === 'limit' ? 'warning' : 'problem',
    detail: redact(failure.message, survey.project.author.secrets),
    fix: failure.hint ?? 'try again later; a run waits for a limit by itself',
  };
}

function noneConfigured(survey: Survey): Diagnosis {
  const [installed] = installedAgents(survey);
  const fix = installed
    ? `pass --agent ${installed}, or add "agents": { "default": { "type": "${installed}" } } to the config`
    : `install one of ${PRESETS.join(', ')}, or give "agents" a command of your own`;
  return { name: 'agent', status: 'warning', detail: 'none is configured, and `alembic run` needs one', fix };
}

function diagnoseBudget({ agents, budget }: Settings): Diagnosis {
  const name = 'budget';
  const { perTask, ...perRun } = budget;
  if (Object.keys({ ...perRun, ...perTask }).length === 0) {
    const fix = 'add "budget": { "usd": 20, "tokens": 20000000 } to the config';
    return { name, status: 'warning', detail: 'nothing caps what a run may spend', fix };
  }
  const estimated = Object.keys(agents).filter((agent) => agents[agent] && restsOnEstimate(agents[agent], budget));
  if (estimated.length === 0) return healthy(name, JSON.stringify(budget));
  return {
    name,
    status: 'warning',
    detail: `the cap is in dollars, and rests on a cautious estimate for: ${estimated.join(', ')}`,
    fix: 'give the agent "pricePerMillionTokens"',
  };
}

/** Finds each agent's program. With `call`, those that need credentials are also asked one small question. */
export async function diagnoseAgents(survey: Survey, settings: Settings, call: boolean): Promise<Diagnosis[]> {
  const agents = Object.entries(settings.agents);
  if (agents.length === 0) return [noneConfigured(survey)];
  const diagnoses = agents.map(async ([name, profile]) => {
    const found = findAgent(survey, `agent ${name}`, profile);
    return call && found.status === 'ok' && profile.type !== 'command' ? callAgent(survey, found.name, profile) : found;
  });
  const reportsUse = agents.some(([, { type }]) => type !== 'command');
  return [...(await Promise.all(diagnoses)), ...(reportsUse ? [diagnoseBudget(settings)] : [])];
}
