import { inferCommands, type WithCopy } from '../../../core/analysis/commands/infer.js';
import { installCommand, MUTATION_TOOLS, mutationToolFor } from '../../../core/analysis/mutation/tools.js';
import { oneLine, showCommand, tail } from '../../../core/base/text.js';
import { resolveToolchain } from '../../../core/formats/stacks/resolve.js';
import { inferStack, type ProjectFacts } from '../../../core/formats/stacks/stacks.js';
import type { AgentProfile } from '../../../core/schema/values/agent-profile.js';
import { DEFAULT_SETTINGS } from '../../../core/schema/values/settings.js';
import type { Language } from '../../../core/schema/values/toolchain.js';
import { MUTATORS } from '../../executors/checks/mutation/mutators.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { projectFacts } from '../start/config.js';
import { tryCommand, withFreshCopy } from './fresh-copy.js';
import { installedAgents, type Survey } from './survey.js';

/** Caps tokens too, because most agents report no cost. */
const FIRST_BUDGET = { usd: 20, tokens: 20_000_000 };

export interface Choices {
  readonly stack?: string;
  readonly agent?: AgentProfile['type'];
}

/** Says in one line what is being tried now. */
export type Report = (activity: string) => void;

export interface FirstConfig {
  readonly config: object;
  /** What was found, and what is left for the user to fill in. */
  readonly notes: readonly string[];
}

function copiesOf(survey: Survey, language: Language | undefined, report: Report): WithCopy {
  return async (setup, use) => {
    // The commands are not known yet. Only the language and the set-up shape the copy.
    const toolchain = { language, setup, test: ['true'], lint: [] };
    report(`setting up a fresh copy${setup?.length ? ` with ${showCommand(setup)}` : ''}`);
    try {
      return await withFreshCopy(survey, { settings: DEFAULT_SETTINGS, toolchain }, (copy) =>
        use((argv) => {
          report(`trying ${oneLine(showCommand(argv), 120)}`);
          return tryCommand(copy, argv);
        }),
      );
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const [first, ...output] = error.message.split('\n');
      return [first, oneLine(tail(output.join('\n'), 300), 301)].filter(Boolean).join(': ');
    }
  };
}

async function mutationFor(survey: Survey, language?: Language): Promise<{ enabled: boolean; note?: string }> {
  const tool = mutationToolFor(language, {});
  if (!tool) return { enabled: false };
  const { title } = MUTATION_TOOLS[tool];
  const installHint = installCommand(tool, projectFacts(survey.project));
  const enabled = await MUTATORS[tool].isAvailable(survey.project.root, survey.processes());
  return { enabled, note: enabled ? `mutation: on, with ${title}` : `mutation: off, until you \`${installHint}\`` };
}

export async function firstConfig(survey: Survey, choices: Choices, report: Report): Promise<FirstConfig> {
  const facts = projectFacts(survey.project);
  const stack = choices.stack ?? inferStack(facts);
  const toolchain = stack === undefined ? undefined : unlessRefused(resolveToolchain({ stack }, facts));
  const language = toolchain?.language;
  const commands = await inferCommands(facts, toolchain?.stack, copiesOf(survey, language, report));
  const installed = installedAgents(survey);
  const agent = choices.agent ?? installed[0];
  const others = installed.filter((type) => type !== agent);
  const mutation = await mutationFor(survey, language);
  const config = {
    ...commands.choice,
    agents: agent && { default: { type: agent } },
    budget: FIRST_BUDGET,
    verification: { enabled: true, mutation: { enabled: mutation.enabled } },
  };
  const notes = [
    ...commands.notes,
    agent
      ? `agent: ${agent}${others.length > 0 ? ` (also installed: ${others.join(', ')})` : ''}`
      : 'agent: none found; `alembic execute` needs none, and `alembic run` needs one under "agents"',
    `budget: $${FIRST_BUDGET.usd} or ${FIRST_BUDGET.tokens / 1e6} million tokens a run`,
    ...(mutation.note ? [mutation.note] : []),
  ];
  return { config, notes };
}

/** As JSON, with each command on one line. It is indented as the project's manifest is, for the project's formatter. */
export function showConfig(config: object, facts: ProjectFacts): string {
  const manifest = facts.readFile?.('package.json') ?? facts.readFile?.('composer.json') ?? '';
  const indent = /^[ \t]+(?=")/m.exec(manifest)?.[0] ?? 2;
  const onOneLine = (list: string): string => list.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, '');
  return `${JSON.stringify(config, null, indent).replace(/\[\n.*?\n\s*\]/gs, onOneLine)}\n`;
}
