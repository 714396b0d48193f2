import './diff.css';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { printable } from '../../../../core/base/text.js';
import { type ChangedFile, isLockFile, traitsOf } from '../../../../core/reports/summary/files.js';
import { Fold } from '../parts/fold.js';
import { FileDiff } from './file-diff.js';
import type { DiffLine } from './lines.js';

const FIRST_SHOWN_FILES = 200;
const OPEN_FILES = 10;
const OPEN_LINES = 400;

interface Props<File> {
  readonly files: readonly File[];
  /** Follows the file's name. */
  readonly tagsOf?: (file: File) => ComponentChildren;
  /** Stands above its diff. */
  readonly aboutOf?: (file: File) => ComponentChildren;
  readonly onLine?: (file: File, line: DiffLine) => void;
}

const sizeOf = ({ lines }: ChangedFile): number => (lines ? lines.added + lines.removed : 0);
const isShort = (file: ChangedFile): boolean =>
  !isLockFile(file.path) && sizeOf(file) > 0 && sizeOf(file) <= OPEN_LINES;

export function LineCounts({ added, removed }: { added: number; removed: number }): JSX.Element {
  return (
    <>
      <ins>+{added.toLocaleString()}</ins> <del>−{removed.toLocaleString()}</del>
    </>
  );
}

export function FileList<File extends ChangedFile>({ files, tagsOf, aboutOf, onLine }: Props<File>): JSX.Element {
  const [limit, setLimit] = useState(FIRST_SHOWN_FILES);
  const row = (file: File, index: number): JSX.Element => {
    const { status, from, path, lines } = file;
    const summary = (
      <>
        <span class="file-name">
          <code>{printable(from === undefined ? path : `${from} → ${path}`)}</code>
          {[status, ...traitsOf(file)].map((tag) => (
            <span key={tag} class="tag" data-plain={tag === 'modified'}>
              {tag}
            </span>
          ))}
          {tagsOf?.(file)}
        </span>
        <small>{lines && sizeOf(file) > 0 && <LineCounts {...lines} />}</small>
      </>
    );
    return (
      <Fold key={path} summary={summary} open={index < OPEN_FILES && isShort(file)}>
        {aboutOf?.(file)}
        <FileDiff file={file} onLine={onLine && ((line) => onLine(file, line))} />
      </Fold>
    );
  };
  return (
    <div class="boxed files">
      {files.slice(0, limit).map(row)}
      {files.length > limit && (
        <button type="button" class="fold-like" onClick={() => setLimit(limit * 10)}>
          Show more of the {files.length.toLocaleString()} files
        </button>
      )}
    </div>
  );
}
