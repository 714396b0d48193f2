import type { JSX } from 'preact';
import { shortId } from '../../../../core/base/text.js';
import type { ChangedFile, FileVersion } from '../../../../core/reports/summary/files.js';
import { useAnswer } from '../data/answer.js';
import { server } from '../data/server.js';
import { Command, Problem } from '../parts/notice.js';
import { type DiffLine, Lines } from './lines.js';

interface Props {
  readonly file: ChangedFile;
  readonly onLine?: (line: DiffLine) => void;
}

const blobOf = (version: FileVersion | undefined): string | undefined =>
  version?.type === 'submodule' ? undefined : version?.id;

function TextDiff({ file, onLine }: Props): JSX.Element {
  const [before, after] = [blobOf(file.before), blobOf(file.after)];
  const answer = useAnswer(`${before} ${after}`, () => server.fileDiff(before, after));
  if (!answer) return <p class="quiet">Loading…</p>;
  if (answer.trouble) return <Problem trouble={answer.trouble} />;
  const { lines } = answer.value;
  if (lines?.length === 0) return <p class="quiet">It is empty.</p>;
  if (lines) return <Lines path={file.path} lines={lines} onLine={onLine} />;
  const ids = [before ?? [], after ?? []].flat().map(shortId);
  return (
    <p class="quiet">
      It is too large to show here. <Command text={`git ${ids.length > 1 ? 'diff' : 'show'} ${ids.join(' ')}`} />
    </p>
  );
}

/** What the lines alone would not tell, or why there are none. */
function remarkOn({ before, after, lines }: ChangedFile): string | undefined {
  const commits = [before, after].flatMap((version) => (version?.type === 'submodule' ? shortId(version.id) : []));
  if (before?.id === after?.id) return 'Its content is unchanged.';
  if (commits.length > 0) return `A submodule, at commit ${commits.join(' → ')}.`;
  if (!lines) return 'A binary file, which has no lines to show.';
  return (after ?? before)?.type === 'symlink' ? 'A symlink. Its line is the path that it points to.' : undefined;
}

/** Loaded by itself, so that a huge file hides no other. */
export function FileDiff({ file, onLine }: Props): JSX.Element {
  const { before, after, lines } = file;
  const remark = remarkOn(file);
  const hasLines = lines && before?.id !== after?.id && (blobOf(before) ?? blobOf(after));
  return (
    <>
      {remark && <p class="quiet">{remark}</p>}
      {hasLines && <TextDiff key={`${before?.id} ${after?.id}`} file={file} onLine={onLine} />}
    </>
  );
}
