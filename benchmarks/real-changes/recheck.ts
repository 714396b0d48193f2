import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { LimitFunction } from 'p-limit';
import type { Case } from './cases.js';
import { type Clones, writeFiles } from './clones.js';
import type { Row } from './judge.js';
import { openWorkspace } from './workspace.js';

const TIMEOUT_MS = 300_000;

const readLines = <T>(file: string): T[] =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as T);

const journalOf = ({ folder }: Row): Entry[] => readLines<Entry>(join(folder, 'events.jsonl'));

/** With no examiner, work lands if it reaches the examiner with no doubt. */
function landsUnexamined(row: Row): boolean {
  return journalOf(row).some(({ type, data }) => type === 'examination.started' && data.doubts.length === 0);
}

/** Whether one of the tests that stopped a wrong change passes on the real fix, and so asks for nothing more. */
async function isFairlyStopped(clones: Clones, entry: Case, row: Row): Promise<boolean> {
  const tests = journalOf(row).flatMap(({ type, data }) =>
    type === 'examination.finished' ? data.result.counterexamples : [],
  );
  for (const { file } of tests) {
    const text = readFileSync(join(row.folder, 'blobs', file.blob.replace('sha256:', '')), 'utf8');
    const goNames = [...text.matchAll(/^func ((?:Test|Example)\w*)/gm)].map(([, name]) => name);
    const [program, ...args] = clones.configOf(entry).gates.test;
    const only = entry.language === 'go' ? `-run=^(${goNames.join('|')})$` : file.path;
    const { root, project, options } = await openWorkspace(clones, entry);
    writeFiles(project, new Map([...(await clones.changeOf(entry, 'real')), [file.path, text]]));
    const { exitCode } = await execa(program, [...args, only], { ...options, reject: false, timeout: TIMEOUT_MS });
    rmSync(root, { recursive: true });
    if (exitCode === 0) return true;
  }
  return false;
}

/** What the kept journals of a scored set say besides its outcomes. */
export async function recheck(
  clones: Clones,
  cases: readonly Case[],
  file: string,
  cpu: LimitFunction,
): Promise<string> {
  const rows = readLines<Row>(file);
  const wrong = rows.filter(({ version }) => version !== 'real');
  const real = rows.filter(({ version }) => version === 'real');
  const fair = await cpu.map(wrong, (row) => {
    const entry = cases.find(({ id }) => id === row.id);
    return entry !== undefined && isFairlyStopped(clones, entry, row);
  });
  const others = wrong.filter((_, place) => !fair[place]);
  const stopped = (some: readonly Row[]): string =>
    `${some.filter((row) => !landsUnexamined(row)).length} of ${some.length}`;
  return [
    `Wrong changes stopped by a test that passes on the real fix: ${wrong.length - others.length} of ${wrong.length}`,
    ...others.map(({ id, version, outcome, check = '' }) => `  not: ${id} ${version}, ${outcome} ${check}`),
    `Stopped with no examiner: ${stopped(wrong)} wrong changes, ${stopped(real)} real fixes`,
  ].join('\n');
}
