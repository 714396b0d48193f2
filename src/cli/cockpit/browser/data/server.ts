import type { RunDiff } from '../../../../core/reports/diff/diff.js';
import type { ChangedFile } from '../../../../core/reports/summary/files.js';
import type { BaseMoved } from '../../../../core/reports/views/report.js';
import type { Halt } from '../../../../core/schema/events/runs.js';
import type { FileDiff } from '../../../../effects/system/git/file-diff.js';
import type { BlobText, JournalPage, Overview, ReviewPage } from '../../api.js';
import type { Ruling } from '../../server/commands.js';

export type Trouble = Pick<Halt, 'message' | 'hint'>;

/** A failure is a value, so that no caller can forget to show it. */
export type Answer<T> = { value: T; trouble?: undefined } | { value?: undefined; trouble: Trouble };

const GONE: Trouble = {
  message: 'the server does not answer',
  hint: 'run `alembic serve` again, and open the link that it prints; runs go on without it',
};

const token = (): string => new URLSearchParams(location.search).get('token') ?? '';

async function ask<T>(path: string, body?: object): Promise<Answer<T>> {
  try {
    const response = await fetch(`/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${token()}`, 'Content-Type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const document = await response.json();
    return response.ok ? { value: document } : { trouble: document.error };
  } catch {
    return { trouble: GONE };
  }
}

const ofRun = (id: string): string => `runs/${encodeURIComponent(id)}`;

function query(fields: Record<string, string | undefined>): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export const courseAddress = (run: string): string => `/course/${encodeURIComponent(run)}?${query({ token: token() })}`;

export const server = {
  overview: () => ask<Overview>('runs'),
  events: (run: string, cursor: string) => ask<JournalPage>(`${ofRun(run)}/events?cursor=${cursor}`),
  blob: (run: string, id: string) => ask<BlobText>(`${ofRun(run)}/blobs/${id}`),
  diff: (a: string, b: string) => ask<RunDiff>(`${ofRun(a)}/diff/${encodeURIComponent(b)}`),
  review: (run: string) => ask<ReviewPage>(`${ofRun(run)}/summary`),
  changes: (commit: string, from?: string) => ask<ChangedFile[]>(`changes/${commit}?${query({ from })}`),
  fileDiff: (before?: string, after?: string) => ask<FileDiff>(`file-diff?${query({ before, after })}`),
  base: (run: string) => ask<{ moved?: BaseMoved }>(`${ofRun(run)}/base`),
  note: (run: string, task: string | undefined, text: string) => ask<unknown>(`${ofRun(run)}/note`, { task, text }),
  rework: (run: string, task: string, reason: string) => ask<unknown>(`${ofRun(run)}/rework`, { task, reason }),
  sync: (run: string) => ask<unknown>(`${ofRun(run)}/sync`, {}),
  rule: (run: string, ruling: Ruling) => ask<unknown>(`${ofRun(run)}/rulings`, ruling),
};
