import type { Finding } from '../../../schema/values/check-result.js';
import type { ChangedFile, SourceFile } from '../files/file.js';
import type { Outcome } from '../fit/decisions.js';
import type { Example } from '../fit/examples.js';

/** A changed source file, and what is known of the tests around it. */
export interface EscapeContext {
  readonly file: ChangedFile;
  /** All the changed source files, this one among them. */
  readonly files: readonly SourceFile[];
  readonly outcomes: readonly Outcome[];
  /** Reading the tests is costly, so ask for these only once the source has given cause. */
  examples(): readonly Example[];
  tests(): readonly SourceFile[];
  /** Every path of the tree. */
  readonly paths: readonly string[];
}

/** Finds one way in which source bypasses its tests instead of satisfying them. */
export type Escape = (context: EscapeContext) => Finding[];
