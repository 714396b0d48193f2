import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BlobId } from '../../../../core/base/primitives.js';
import { tail } from '../../../../core/base/text.js';
import { useAnswer } from '../data/answer.js';
import { server } from '../data/server.js';
import { plain } from '../parts/format.js';
import { Notice, Problem } from '../parts/notice.js';

/** Laying out more than this at once would stall the page. */
const FIRST_SHOWN_CHARS = 100_000;

export function Text({ text }: { text: string }): JSX.Element {
  const [limit, setLimit] = useState(FIRST_SHOWN_CHARS);
  const shown = useMemo(() => plain(tail(text, limit)), [text, limit]);
  if (text.trim() === '') return <p class="quiet">It is empty.</p>;
  return (
    <>
      {text.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 4)}>
          Show earlier lines
        </button>
      )}
      <pre class="text">{shown}</pre>
    </>
  );
}

interface Props {
  readonly run: string;
  readonly blob: BlobId;
  /** How to show it, if not as plain text. */
  readonly children?: (text: string) => JSX.Element;
}

export function BlobText({ run, blob, children = (text) => <Text text={text} /> }: Props): JSX.Element {
  const answer = useAnswer(blob, () => server.blob(run, blob));
  if (!answer) return <p class="quiet">Loading…</p>;
  if (answer.trouble) return <Problem trouble={answer.trouble} />;
  return (
    <>
      {!answer.value.whole && (
        <Notice tone="doubtful">
          This is only its end. All of it is in{' '}
          <code>{`.alembic/runs/${run}/blobs/${blob.replace('sha256:', '')}`}</code>
        </Notice>
      )}
      {children(answer.value.text)}
    </>
  );
}
