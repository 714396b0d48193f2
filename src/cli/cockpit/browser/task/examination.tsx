import type { JSX } from 'preact';
import { describeResult } from '../../../../core/lifecycle/examination/result.js';
import { describeRuling } from '../../../../core/reports/views/examination.js';
import type { Counterexample, ExaminationResult } from '../../../../core/schema/values/examination.js';
import { Fold } from '../parts/fold.js';
import { plain } from '../parts/format.js';
import { BlobText } from './blob.js';

interface TestsProps {
  readonly run: string;
  readonly tests: readonly Counterexample[];
  readonly open?: boolean;
}

/** The examiner's tests are in no tree, so this is the only place to read them. */
export function Counterexamples({ run, tests, open }: TestsProps): JSX.Element | null {
  if (tests.length === 0) return null;
  const row = ({ file, requirement }: Counterexample): JSX.Element => {
    const summary = (
      <>
        <strong>Counterexample</strong>
        <span class="clip">
          <code>{plain(file.path)}</code> <span class="quiet">for “{plain(requirement)}”</span>
        </span>
      </>
    );
    return (
      <Fold key={`${file.path} ${file.blob}`} summary={summary} open={open}>
        <BlobText run={run} blob={file.blob} />
      </Fold>
    );
  };
  return <div class="boxed">{tests.map(row)}</div>;
}

interface Props {
  readonly run: string;
  readonly result?: ExaminationResult;
  /** What the builder said against an earlier objection. */
  readonly dispute?: string;
  /** Those of earlier attempts that still stand. */
  readonly earlier?: readonly Counterexample[];
}

export function Examination({ run, result, dispute, earlier = [] }: Props): JSX.Element | null {
  const tests = new Map([...earlier, ...(result?.counterexamples ?? [])].map((test) => [test.file.blob, test]));
  if (!result && dispute === undefined && tests.size === 0) return null;
  const remarks = result && [
    describeResult(result),
    ...result.rulings.map(describeRuling),
    ...result.missing.map(({ requirement, why }) => `missing: “${requirement}”. ${why}`),
    ...result.discarded.map((why) => `not counted: ${why}`),
  ];
  return (
    <section class="examination" aria-label="Examination">
      <h3>Examination</h3>
      <Counterexamples run={run} tests={[...tests.values()]} open />
      {dispute !== undefined && (
        <p class="prose quote">
          <strong>The builder disputes:</strong> {plain(dispute)}
        </p>
      )}
      {remarks?.map((remark, index) => (
        <p key={index} class="prose">
          {plain(remark)}
        </p>
      ))}
    </section>
  );
}
