import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { head, printable } from '../../../../core/base/text.js';
import type { PatchedFile } from '../../../../core/formats/patch.js';
import { highlight } from './highlight.js';

export type DiffLine = PatchedFile['lines'][number];

const FIRST_SHOWN_LINES = 500;
const LINE_CHARS = 5000;
const SIGNS: Partial<Record<DiffLine['kind'], string>> = { added: '+', removed: '−' };

/** Without its sign. A carriage return is shown only where the line changed, since that may be the whole change. */
function bare(line: DiffLine): DiffLine {
  if (line.kind === 'meta' || line.text.startsWith('\\')) return { kind: 'meta', text: printable(line.text) };
  const text = line.text.slice(1).replace(/\r$/, line.kind === 'context' ? '' : '␍');
  return { ...line, text: printable(head(text, LINE_CHARS)) };
}

interface Props {
  readonly path: string;
  readonly lines: readonly DiffLine[];
  /** Makes each line's number a button. */
  readonly onLine?: (line: DiffLine) => void;
}

export function Lines({ path, lines, onLine }: Props): JSX.Element {
  const [limit, setLimit] = useState(FIRST_SHOWN_LINES);
  const shown = useMemo(() => lines.slice(0, limit).map(bare), [lines, limit]);
  const coloured = useMemo(() => highlight(path, shown), [shown]);
  const numberOf = (line: DiffLine): JSX.Element =>
    onLine && line.number !== undefined ? (
      <button type="button" title={`Ask for rework at ${line.kind} line ${line.number}`} onClick={() => onLine(line)}>
        {line.number}
      </button>
    ) : (
      <span>{line.number}</span>
    );
  return (
    <div class="patch">
      {shown.map((line, index) => (
        <div key={index} data-kind={line.kind}>
          {numberOf(line)}
          <span>{SIGNS[line.kind]}</span>
          <code>{coloured.get(line) ?? line.text}</code>
        </div>
      ))}
      {lines.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 4)}>
          Show more of the {lines.length.toLocaleString()} lines
        </button>
      )}
    </div>
  );
}
