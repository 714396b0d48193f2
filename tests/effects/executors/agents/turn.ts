import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Turn } from '../../../../src/effects/executors/agents/adapters/adapter.js';
import { openProcesses } from '../../../../src/effects/system/process/spawn.js';

export function tempFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-agents-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function emptyRepository(): string {
  const folder = tempFolder();
  execFileSync('git', ['init', '--quiet'], { cwd: folder });
  return folder;
}

export interface TestTurn extends Turn {
  readonly activities: readonly string[];
  cancel(): void;
}

/** A turn whose program gets `env` and nothing else. */
export function turnWith(env: Record<string, string>, given: Partial<Turn> & Pick<Turn, 'profile'>): TestTurn {
  const tempDir = tempFolder();
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  const activities: string[] = [];
  return {
    model: given.profile.model,
    mode: 'build',
    prompt: 'Write hello.txt.',
    schema: undefined,
    session: undefined,
    cwd: given.cwd ?? emptyRepository(),
    timeoutSeconds: 120,
    processes: openProcesses({ tag: randomUUID(), tempDir, signal: controller.signal, environmentFor: () => env }),
    tempDir,
    report: (activity) => activities.push(activity),
    activities,
    cancel: () => controller.abort(),
    ...given,
  };
}

/** A process that has ended but that nobody has reaped is not alive. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
