import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Entry } from '../../src/core/schema/events/table.js';
import { type Place, timed } from './measure.js';

export const INSTANT_GATES = { build: ['true'], test: ['true'], lint: ['true'] };

export const shell = (script: string): string[] => ['sh', '-c', script];

/** An agent that only writes one file, named after its task. */
export const INSTANT_AGENT = { command: shell('echo done > "$ALEMBIC_TASK_ID.txt"') };

export function independentTasks(count: number): { id: string; subtask_prompt: string }[] {
  return Array.from({ length: count }, (_, index) => ({ id: `t${index}`, subtask_prompt: `Do part ${index}.` }));
}

/** A new repository with one commit, and a cache folder of its own. An object is written as JSON. */
export function newProject(scratch: string, files: Record<string, string | object>): Place {
  const cwd = mkdtempSync(join(scratch, 'project-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  const place = { cwd, env: { ALEMBIC_CACHE_DIR: `${cwd}-cache` } };
  const identity = 'git config user.name bench && git config user.email bench@example.com && git config gc.auto 0';
  timed(shell(`git init -q && ${identity} && git add -A && git commit -qm start && git repack -adq`), place);
  return place;
}

export function eventsOf({ cwd }: Place, runId: string): Entry[] {
  const lines = readFileSync(join(cwd, '.alembic/runs', runId, 'events.jsonl'), 'utf8').trimEnd();
  return lines.split('\n').map((line) => JSON.parse(line));
}
