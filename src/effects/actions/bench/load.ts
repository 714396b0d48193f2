import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import type * as z from 'zod';
import type { Expectations } from '../../../core/analysis/bench-score.js';
import { didYouMean } from '../../../core/base/spelling.js';
import { listSome } from '../../../core/base/text.js';
import { BaselineFile, type Entry, FixtureMeta, namesIn, SuiteFile } from '../../../core/formats/bench.js';
import { STACKS } from '../../../core/formats/stacks/stacks.js';
import { parseJsonc } from '../../../core/formats/syntax/jsonc.js';
import { type Path, reading } from '../../../core/formats/syntax/source.js';
import { assetPath } from '../../system/assets.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { readUserFile } from '../../system/user-file.js';

export interface Fixture extends Expectations {
  readonly id: string;
  readonly stack: string;
  /** The project before the patch. */
  readonly repo: string;
  readonly patch: string;
}

const DARE_SUITE = 'fixtures/bench';
const LAYOUT = 'a fixture is a folder with repo/, patch.diff, fail_to_pass.txt and pass_to_pass.txt';

/** The suite's folder: the one named, or DARE's in this project, or the one that comes with alembic. */
export function findSuite(named: string | undefined): string {
  if (named !== undefined) return named.endsWith('suite.json') ? dirname(named) : named;
  return existsSync(DARE_SUITE) ? DARE_SUITE : assetPath('../benchmarks/bench-suite');
}

/** Reads every selected fixture before any is run, so that a broken suite costs no time. */
export function loadFixtures(suite: string, filter: string | undefined): Fixture[] {
  const entries = readJson(SuiteFile, join(suite, 'suite.json'), 'suite');
  const selected = entries.filter(({ id }) => !filter || picomatch.isMatch(id, filter));
  if (selected.length > 0) return selected.map((entry) => loadFixture(resolve(suite, entry.path ?? entry.id), entry));
  const ids = listSome(entries.map(({ id }) => id));
  throw new Refused('bad-input', `no fixture matches "${filter}"`, `the suite has ${ids}`);
}

export function loadBaseline(path: string): number {
  return readJson(BaselineFile, path, 'baseline').totals.solveRate;
}

function loadFixture(folder: string, entry: Entry): Fixture {
  const read = (name: string): string => readUserFile(join(folder, name), 'fixture file');
  const has = (name: string): boolean => existsSync(join(folder, name));
  const repo = join(folder, 'repo');
  if (!has('repo') || !statSync(repo).isDirectory() || readdirSync(repo).length === 0) {
    throw new Refused('bad-input', `${repo} is missing or empty`, LAYOUT);
  }
  const meta = has('meta.json') ? readJson(FixtureMeta, join(folder, 'meta.json'), 'fixture file') : {};
  const typed = meta.stack ?? entry.stack ?? (has('stack.txt') ? read('stack.txt') : '');
  const stack = typed.trim().toLowerCase();
  if (!STACKS.has(stack)) {
    const hint = didYouMean(stack, STACKS.keys(), `give it one of ${[...STACKS.keys()].join(', ')}`);
    throw new Refused('bad-input', `fixture "${entry.id}" has the unknown stack "${stack}"`, hint);
  }
  const failToPass = namesIn(read('fail_to_pass.txt'));
  const passToPass = namesIn(read('pass_to_pass.txt'));
  return { id: entry.id, stack, repo, patch: read('patch.diff'), failToPass, passToPass };
}

function readJson<T>(schema: z.ZodType<T>, path: string, what: string): T {
  const text = readUserFile(path, what);
  const source = unlessRefused(reading(() => parseJsonc(path, text)));
  const parsed = schema.safeParse(source.value);
  if (parsed.success) return parsed.data;
  const { path: keys = [], message } = parsed.error.issues[0] ?? {};
  const reason = `${keys.join('.') || 'it'}: ${message} (${path}:${source.lineOf(keys as Path)})`;
  throw new Refused('bad-input', `the ${what} is not valid: ${reason}`, 'see docs/verification.md for its format');
}
