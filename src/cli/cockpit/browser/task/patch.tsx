import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { printable } from '../../../../core/base/text.js';
import { type PatchedFile, readPatch } from '../../../../core/formats/patch.js';
import { Fold } from '../parts/fold.js';
import { Empty } from '../parts/notice.js';
import { BlobText } from './blob.js';
import { type Selection, submissionOf } from './selection.js';

const OPEN_FILES = 10;
const FIRST_SHOWN_LINES = 500;

function Lines({ file }: { file: PatchedFile }): JSX.Element {
  const [limit, setLimit] = useState(FIRST_SHOWN_LINES);
  const rows = file.lines;
  if (rows.length === 0) return <p class="quiet">No lines changed: it is binary or empty, or only its mode changed.</p>;
  return (
    <div class="patch">
      {rows.slice(0, limit).map(({ kind, number, text }, index) => (
        <div key={index} data-kind={kind}>
          <span>{number}</span>
          <span>{printable(text.replace(/\r$/, ''))}</span>
        </div>
      ))}
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 4)}>
          Show more of the {rows.length} lines
        </button>
      )}
    </div>
  );
}

function Patch({ text }: { text: string }): JSX.Element {
  const files = useMemo(() => readPatch(text), [text]);
  return (
    <div class="boxed">
      {files.map((file, index) => {
        const summary = (
          <>
            <code class="clip">{printable(file.path)}</code>
            <span class="quiet">{file.status !== 'modified' && file.status}</span>
            <small>
              <ins>+{file.additions}</ins> <del>−{file.deletions}</del>
            </small>
          </>
        );
        return (
          <Fold key={index} summary={summary} open={index < OPEN_FILES}>
            <Lines file={file} />
          </Fold>
        );
      })}
    </div>
  );
}

export function Diff(selection: Selection): JSX.Element {
  const submission = submissionOf(selection);
  if (!submission) return <Empty title="No work has been handed in" />;
  if (!submission.work?.files.length) return <Empty title="This attempt changed no file" />;
  return (
    <BlobText run={selection.scene.id} blob={submission.work.patch}>
      {(text) => <Patch text={text} />}
    </BlobText>
  );
}
