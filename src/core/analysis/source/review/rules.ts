import type { Finding } from '../../../schema/values/check-result.js';
import { isTestSide } from '../../paths/paths.js';
import { addedCode, type ChangedFile, commentsOn, type SourceFile, withoutTests } from '../files/file.js';
import { findingAt, oncePerLine } from '../files/findings.js';
import { statementsOf } from '../syntax/code.js';
import { catchesEverything, ofKind } from '../syntax/reading.js';
import type { Span } from '../syntax/syntax.js';
import { commentFindings } from './comments.js';
import { productionMocks } from './mocks.js';
import { stubFinder } from './stubs.js';

/** Unfinished work on the lines that a change adds. What it only moves was there before, and is not reported. */
export function reviewFiles(files: readonly ChangedFile[], deleted: readonly SourceFile[]): Finding[] {
  const older = [...deleted, ...files.flatMap(({ before }) => before ?? [])];
  const olderComments = older.flatMap(({ comments }) => comments.flatMap(({ text }) => text.split('\n')));
  const knownComments = new Set(olderComments.map((line) => line.trim()));
  const stubsIn = stubFinder(older, files);

  return files.flatMap((file) => {
    const product = withoutTests(file);
    const inCode = isTestSide(file.path)
      ? []
      : [...stubsIn(product), ...productionMocks(product), ...emptyHandlers(product)];
    return oncePerLine([...commentFindings(file, knownComments), ...inCode]).sort(
      (a, b) => (a.line ?? 0) - (b.line ?? 0),
    );
  });
}

function emptyHandlers(file: ChangedFile): Finding[] {
  const isExplained = (handler: Span): boolean =>
    commentsOn(file, handler).some(({ span }) => handler.line <= span.line);
  const message = 'every error is dropped here; handle it, or say in a comment why not';
  return ofKind(addedCode(file), 'catch')
    .filter(
      (handler) =>
        catchesEverything(handler) && statementsOf(handler.parts[0]).length === 0 && !isExplained(handler.span),
    )
    .map(({ span }) => findingAt(span, 'swallowed-error', 'warning', message));
}
