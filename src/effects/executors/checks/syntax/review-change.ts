import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Review } from '../../../../core/analysis/source/review/report.js';
import { reviewFiles } from '../../../../core/analysis/source/review/rules.js';
import { type AgentVerdict, readVerdict } from '../../../../core/analysis/source/review/verdict.js';
import { reasonToSkip } from '../../../../core/analysis/suites/unparsed.js';
import { Refused } from '../../../system/refused.js';
import { readUserFile } from '../../../system/user-file.js';
import { parsedChanges } from './parsed-changes.js';
import { isReadable, type Sources } from './sources.js';

/** A library that a task copies in has stubs and notes of its own. */
const MAY_BE_COPIED = /(?:^|\/)(?:vendor|third_party)\//;

/** Reads the changed lines for unfinished work. */
export async function reviewChange(
  sources: Sources,
  base: string,
  tree: string,
  verdict?: AgentVerdict,
): Promise<Review> {
  const { changes: parsed, unparsed } = await parsedChanges(sources.trees, base, tree);
  const changes = parsed.filter(({ path }) => !MAY_BE_COPIED.test(path));
  const files = await sources.changed(base, tree, changes);
  const gone = changes.filter(({ status, path }) => status === 'deleted' && isReadable(path)).map(({ path }) => path);
  const texts = [...(await sources.trees.readMany(base, gone))];
  const deleted = await sources.parse(new Map(texts.filter(([path, text]) => !reasonToSkip({ path, text }))));
  return {
    files: files.map(({ path, text }) => ({ path, text })),
    findings: reviewFiles(files, deleted),
    unparsed: unparsed.flatMap(({ file }) => file ?? []),
    verdict,
  };
}

export function loadVerdict(folder: string, path: string): AgentVerdict {
  const file = resolve(folder, path);
  try {
    return readVerdict(path, existsSync(file) ? readUserFile(file, 'verdict file') : undefined);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { passed: false, unmetCriteria: [`${error.refusal.message}: ${error.refusal.hint}`] };
  }
}
