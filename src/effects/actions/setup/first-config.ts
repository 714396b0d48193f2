import { MUTATION_TOOLS, mutationToolFor } from '../../../core/analysis/mutation/tools.js';
import type { Argv } from '../../../core/base/primitives.js';
import { resolveToolchain } from '../../../core/formats/stacks/resolve.js';
import { inferStack } from '../../../core/formats/stacks/stacks.js';
import type { AgentProfile } from '../../../core/schema/values/agent-profile.js';
import type { Toolchain } from '../../../core/schema/values/toolchain.js';
import { MUTATORS } from '../../executors/checks/mutation/mutators.js';
import { unlessRefused } from '../../system/refused.js';
import { projectFacts } from '../start/config.js';
import { installedAgents, type Survey } from './survey.js';

/** Caps tokens too, because most agents report no cost. */
const FIRST_BUDGET = { usd: 20, tokens: 20_000_000 };

export interface Choices {
  readonly stack?: string;
  readonly agent?: AgentProfile['type'];
}

export interface FirstConfig {
  readonly config: object;
  /** What was found, and what is left for the user to fill in. */
  readonly notes: readonly string[];
}

/** Such as `npm test` or `pytest`, without the flags and paths that an agent will vary. */
function commandStem(argv: Argv): string {
  const firstOther = argv.findIndex((word) => !/^\w[\w-]*$/.test(word));
  return argv.slice(0, firstOther < 1 ? undefined : firstOther).join(' ');
}

/** Claude Code runs only the commands that are allowed by name, and a builder must be able to run the tests. */
function profileOf(type: AgentProfile['type'], toolchain: Toolchain | undefined): AgentProfile {
  if (type !== 'claude' || !toolchain) return { type };
  return { type, args: ['--allowedTools', `Bash(${commandStem(toolchain.test)}:*)`] };
}

async function mutationFor(survey: Survey, toolchain?: Toolchain): Promise<{ enabled: boolean; note?: string }> {
  const tool = mutationToolFor(toolchain?.language, {});
  if (!tool) return { enabled: false };
  const { title, installHint } = MUTATION_TOOLS[tool];
  const enabled = await MUTATORS[tool].isAvailable(survey.project.root, survey.processes());
  return { enabled, note: enabled ? `mutation: on, with ${title}` : `mutation: off, until you \`${installHint}\`` };
}

export async function firstConfig(survey: Survey, choices: Choices): Promise<FirstConfig> {
  const facts = projectFacts(survey.project);
  const stack = choices.stack ?? inferStack(facts);
  const toolchain = stack === undefined ? undefined : unlessRefused(resolveToolchain({ stack }, facts));
  const installed = installedAgents(survey);
  const agent = choices.agent ?? installed[0];
  const others = installed.filter((type) => type !== agent);
  const mutation = await mutationFor(survey, toolchain);
  const config = {
    stack: toolchain?.stack,
    agents: agent && { default: profileOf(agent, toolchain) },
    budget: FIRST_BUDGET,
    verification: { enabled: true, mutation: { enabled: mutation.enabled } },
  };
  const notes = [
    `stack: ${toolchain?.stack ?? 'none found; set "stack" in the config, or give "gates" a build, a test and a lint command'}`,
    agent
      ? `agent: ${agent}${others.length > 0 ? ` (also installed: ${others.join(', ')})` : ''}`
      : 'agent: none found; `alembic execute` needs none, and `alembic run` needs one under "agents"',
    `budget: $${FIRST_BUDGET.usd} or ${FIRST_BUDGET.tokens / 1e6} million tokens a run`,
    ...(mutation.note ? [mutation.note] : []),
  ];
  return { config, notes };
}
