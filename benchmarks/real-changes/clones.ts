import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import type { Case, Edit, Version } from './cases.js';

const Argv = z.tuple([z.string()], z.string());
const Config = z.looseObject({ gates: z.looseObject({ build: Argv, test: Argv, lint: Argv }) });

/** Text by path. */
export type Files = ReadonlyMap<string, string>;

export interface Clones {
  /** A copy of the clones' `node_modules`, since a link to the original would lead to the later commits. */
  readonly packages: string | undefined;
  configOf(entry: Case): z.infer<typeof Config>;
  /** Writes the files of the parent commit, with no history. */
  writeParent(entry: Case, folder: string): Promise<void>;
  /** The files in which a version differs from the parent commit. */
  changeOf(entry: Case, version: Version): Promise<Files>;
}

export function openClones(folder: string, cases: readonly Case[]): Clones {
  const cloneOf = (entry: Case): string => join(folder, entry.repository.replace('/', '+'));
  const needed = cases.flatMap((entry) => [cloneOf(entry), `${cloneOf(entry)}.json`]);
  const missing = needed.find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist\nhint: see benchmarks/real-changes/README.md`);

  async function git(entry: Case, args: string[], env: Record<string, string> = {}): Promise<string> {
    return (await execa('git', args, { cwd: cloneOf(entry), env, stripFinalNewline: false })).stdout;
  }

  return {
    packages: copyPackages(folder),
    configOf: (entry) => Config.parse(JSON.parse(readFileSync(`${cloneOf(entry)}.json`, 'utf8'))),
    async writeParent(entry, target) {
      mkdirSync(target, { recursive: true });
      const env = { GIT_INDEX_FILE: `${target}.index`, GIT_WORK_TREE: target };
      await git(entry, ['read-tree', `${entry.commit}^`], env);
      await git(entry, ['checkout-index', '--all'], env);
      rmSync(env.GIT_INDEX_FILE);
    },
    async changeOf(entry, version) {
      const parent = `${entry.commit}^`;
      const changed = await git(entry, ['diff', '--name-only', '-z', parent, entry.commit]);
      const files = new Map<string, string>();
      for (const file of changed.split('\0').filter(Boolean)) {
        // A wrong change keeps the real commit's docs and changelog, so that those do not give the label away.
        const edits = version === 'real' ? [] : entry[version].edits.filter((edit) => edit.file === file);
        const text = await git(entry, ['show', `${edits.length > 0 ? parent : entry.commit}:${file}`]);
        files.set(file, applyEdits(text, edits));
      }
      return files;
    },
  };
}

export function writeFiles(folder: string, files: Files): void {
  for (const [file, text] of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
}

function applyEdits(text: string, edits: readonly Edit[]): string {
  const lines = text.split(/(?<=\n)/);
  const startOf = (edit: Edit): number => ('after' in edit ? edit.after : edit.from - 1);
  for (const edit of edits.toSorted((a, b) => startOf(b) - startOf(a))) {
    lines.splice(startOf(edit), 'after' in edit ? 0 : edit.to - edit.from + 1, edit.text);
  }
  return lines.join('');
}

function copyPackages(folder: string): string | undefined {
  const original = join(folder, 'node_modules');
  if (!existsSync(original)) return undefined;
  const copy = join(mkdtempSync(join(tmpdir(), 'packages-')), 'node_modules');
  cpSync(original, copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}
