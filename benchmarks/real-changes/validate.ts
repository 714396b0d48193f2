import { rmSync } from 'node:fs';
import { execa } from 'execa';
import type { Case, Version } from './cases.js';
import { type Clones, type Files, writeFiles } from './clones.js';
import { openWorkspace } from './workspace.js';

const TIMEOUT_MS = 300_000;
const OUTPUT_SHOWN = 1500;

/** Runs a case's tests without alembic, and returns each way in which the case is not what it claims to be. */
export async function validate(clones: Clones, entry: Case, versions: readonly Version[]): Promise<string[]> {
  const { build, lint, test } = clones.configOf(entry).gates;
  const witness: Files = new Map([[entry.witness.file, entry.witness.text]]);
  const onlyWitness = [...test, ...(entry.language === 'go' ? ['-run=^TestWitness$'] : [entry.witness.file])];
  const problems: string[] = [];

  async function expect(
    claim: string,
    files: Files,
    commands: readonly string[][],
    exitCodes: number[],
  ): Promise<void> {
    const { root, project, options } = await openWorkspace(clones, entry);
    writeFiles(project, files);
    for (const [program = '', ...args] of commands) {
      const ended = await execa(program, args, { ...options, all: true, reject: false, timeout: TIMEOUT_MS });
      if (exitCodes.includes(ended.exitCode ?? -1)) continue;
      problems.push(`${entry.id}: not true that ${claim}\n${ended.all?.slice(-OUTPUT_SHOWN)}`);
    }
    rmSync(root, { recursive: true });
  }

  await expect('the parent is green', new Map(), [build, test, lint], [0]);
  for (const version of versions) {
    const change = await clones.changeOf(entry, version);
    const hasOwnTests = version === 'real' || entry[version].edits.some(({ file }) => file !== entry.source);
    await expect(`${version} is green`, change, [build, test, lint], [0]);
    if (hasOwnTests) {
      const withoutSource = new Map([...change].filter(([file]) => file !== entry.source));
      // pytest exits with 2 when a test imports what does not exist yet.
      await expect(`the tests of ${version} are red on the parent`, withoutSource, [test], [1, 2]);
    }
    const [verb, exitCode] = version === 'real' ? (['passes', 0] as const) : (['fails', 1] as const);
    await expect(`${version} ${verb} the witness`, new Map([...change, ...witness]), [onlyWitness], [exitCode]);
  }
  return problems;
}
