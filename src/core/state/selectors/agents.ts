import { type Refusal, refuse } from '../../base/refusal.js';
import { didYouMean } from '../../base/spelling.js';
import type { AgentProfile } from '../../schema/values/agent-profile.js';
import { PRESETS } from '../../schema/values/agent-profile.js';
import type { Complexity } from '../../schema/values/task-definition.js';
import type { State } from '../model/state.js';

type Setting = Pick<State, 'scope' | 'options'>;

export interface Agent {
  readonly name: string;
  readonly profile: AgentProfile;
}

/** The agent of this name; else the run's `--agent`; else `default`; else the only one there is. */
export function chooseAgent({ scope, options }: Setting, wanted: string | undefined): Agent | Refusal {
  const agents = new Map(Object.entries(scope.settings.agents));
  const only = agents.size === 1 ? [...agents.keys()][0] : undefined;
  const name = wanted ?? options.agent ?? only ?? 'default';
  const preset = PRESETS.find((type) => type === name);
  const profile = agents.get(name) ?? (preset && { type: preset });
  if (profile) return { name, profile };

  const file = scope.files.config?.path ?? 'alembic.config.json';
  const add = `add "agents": { "${name}": { "command": ["node", "my-agent.mjs"] } } to ${file}, or pass --agent with one of ${[...agents.keys(), ...PRESETS].join(', ')}`;
  if (name === 'default') return refuse('bad-input', `no agent is configured (${file})`, add);
  return refuse(
    'bad-input',
    `there is no agent "${name}" (${file})`,
    didYouMean(name, [...agents.keys(), ...PRESETS], add),
  );
}

/** The profile's own model wins. Then the DAG's `models`, by the agent's name or type and the task's complexity. */
export function chooseModel(
  { scope }: Setting,
  { name, profile }: Agent,
  complexity: Complexity = 'MED',
): string | undefined {
  const models = new Map(Object.entries(scope.dag.models));
  return profile.model ?? (models.get(name) ?? models.get(profile.type) ?? models.get('*'))?.[complexity];
}
