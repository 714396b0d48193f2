// The one place that reads unified diffs.
import parseDiff from 'parse-diff';

export interface PatchLine {
  readonly kind: 'file' | 'meta' | 'added' | 'removed' | 'context';
  /** With its leading `+`, `-` or space. */
  readonly text: string;
}

export interface PatchedFile {
  /** After the change, or before it if the file was deleted. */
  readonly path: string;
  readonly status: 'new' | 'deleted' | 'modified';
  readonly additions: number;
  readonly deletions: number;
  /** Hunk headers and their lines. A removed line has its old number, and any other its new one. */
  readonly lines: readonly (PatchLine & { readonly number?: number })[];
}

const KINDS = { add: 'added', del: 'removed', normal: 'context' } as const;

function linesOf({ content, changes }: parseDiff.Chunk): PatchedFile['lines'] {
  const lines = changes.map((change) => ({
    kind: KINDS[change.type],
    number: change.type === 'normal' ? change.ln2 : change.ln,
    text: change.content,
  }));
  return [{ kind: 'meta', text: content }, ...lines];
}

/** The files of a whole patch, as git writes it. */
export function readPatch(patch: string): PatchedFile[] {
  return parseDiff(patch).map((file) => ({
    path: (file.deleted ? file.from : file.to) ?? '',
    status: file.new ? 'new' : file.deleted ? 'deleted' : 'modified',
    additions: file.additions,
    deletions: file.deletions,
    lines: file.chunks.flatMap(linesOf),
  }));
}

/** Labels every line of a diff that parse-diff cannot read: one that is cut short, or whose hunks have no numbers. */
export function labelLines(diff: string): PatchLine[] {
  let isInHeader = /^@@/m.test(diff);
  return diff.split(/\r?\n/).map((text): PatchLine => {
    if (text.startsWith('diff --git ')) {
      isInHeader = true;
      return { kind: 'file', text };
    }
    if (text.startsWith('@@')) isInHeader = false;
    if (isInHeader || text.startsWith('@@')) return { kind: 'meta', text };
    if (text.startsWith('+')) return { kind: 'added', text };
    return { kind: text.startsWith('-') ? 'removed' : 'context', text };
  });
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

const range = (start: string | undefined, length = '1'): number[] =>
  Array.from({ length: Number(length) }, (_, offset) => Number(start) + offset);

/** The line numbers that one file's diff changes. It must have no context (`-U0`), as only its headers are read. */
export function changedLineNumbers(diff: string): { addedLines: number[]; removedLines: number[] } {
  const hunks = [...diff.matchAll(HUNK_HEADER)];
  return {
    addedLines: hunks.flatMap((hunk) => range(hunk[3], hunk[4])),
    removedLines: hunks.flatMap((hunk) => range(hunk[1], hunk[2])),
  };
}
