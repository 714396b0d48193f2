import { createProject, type Files, GREEN_GATES, type Project } from '../../../support/project.js';

export const DAG = 'alembic.dag.yaml';

/** Each task depends on the one before it, so that calls are made one at a time. */
export function chain(...ids: string[]): object[] {
  return ids.map((id, index) => ({ id, subtask_prompt: `Write ${id}.txt.`, depends_on: ids.slice(0, index) }));
}

export function projectWith(agent: object, config: object = {}, tasks = chain('a'), files: Files = {}): Project {
  return createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: agent }, ...config },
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
