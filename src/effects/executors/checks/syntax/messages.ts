import type { Job } from './jobs.js';

/** What the analysis thread asks of git. */
export interface Query {
  readonly id: number;
  readonly method: 'list' | 'read' | 'readMany' | 'changes';
  readonly args: readonly unknown[];
}

export type ToThread = { readonly job: Job } | { readonly id: number; readonly answer: unknown };
export type FromThread = Query | { readonly result: unknown };
