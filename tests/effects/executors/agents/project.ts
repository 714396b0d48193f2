import { createProject, type Files, GREEN_GATES, type Project } from '../../../support/project.js';

export const DAG = 'alembic.dag.yaml';

/** Each task depends on the one before it, so that calls are made one at a time. */
export function chain(...ids: string[]): object[] {
  return ids.map((id, index) => ({ id, subtask_prompt: `Write ${id}.txt.`, depends_on: ids.slice(0, index) }));
}

/** These agents can only build, so nobody examines. */
export function projectWith(agent: object, config: object = {}, tasks = chain('a'), files: Files = {}): Project {
  const verification = { examiner: { enabled: false }, ...(config as { verification?: object }).verification };
  return createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: agent }, ...config, verification },
    [DAG]: { tasks },
    ...files,
  });
}

export const run = (project: Project, ...flags: string[]) => project.json('run', DAG, '--yes', ...flags);
export const resume = (project: Project, ...flags: string[]) => project.json('run', '--resume', 'latest', ...flags);

export function eventsOf(project: Project, type: string) {
  return project.runIds().length === 0 || !project.exists(`${project.runDir()}/events.jsonl`)
    ? []
    : project.events().filter((event) => event.type === type);
}
