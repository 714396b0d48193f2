import type { BlobId } from '../../base/primitives.js';
import { trieValues } from '../../base/trie.js';
import type { State } from '../../state/model/state.js';
import { planFiles } from './plan-files.js';
import type { RunReport } from './report.js';
import { workflowFiles } from './workflow-files.js';

/** A file in the run's folder that is derived from the journal. `replay` writes them all again. */
export type ViewFile = { readonly path: string } & (
  | { readonly json: unknown }
  | { readonly lines: readonly unknown[] }
  | { readonly blob: BlobId }
);

/** ESLint reads source files in hidden and git-ignored folders too, so a copy of one is named as text. */
export const nameOfCopy = (name: string): string => name.replace(/\.[cm]?[jt]sx?$/, '$&.txt');

function scopeFiles({ scope }: State): ViewFile[] {
  return Object.values(scope.files).flatMap((file) =>
    file ? [{ path: nameOfCopy(`scope/${file.path.split('/').at(-1)}`), blob: file.blob }] : [],
  );
}

function approvalFiles(state: State): ViewFile[] {
  const log = trieValues(state.approvalLog).map((record) => ({ taskId: record.task ?? record.gate, ...record }));
  const files = [
    { path: 't4-parked.jsonl', lines: log.filter(({ type }) => type === 'requested') },
    { path: 'proposals.jsonl', lines: log.filter(({ type }) => type === 'proposed') },
    { path: 'approvals.jsonl', lines: log.filter(({ type }) => type === 'granted') },
    { path: 'rejections.jsonl', lines: log.filter(({ type }) => type === 'rejected') },
  ];
  return files.filter(({ lines }) => lines.length > 0);
}

export function viewFiles(state: State, { run, head, stateHash }: RunReport): ViewFile[] {
  const meta = {
    path: 'meta.json',
    json: { ...run, head, stateHash, files: state.scope.files, options: state.options },
  };
  return [meta, ...scopeFiles(state), ...approvalFiles(state), ...planFiles(state), ...workflowFiles(state)];
}
