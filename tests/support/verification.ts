import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckResult } from '../../src/core/schema/values/check-result.js';
import { DEFAULT_SETTINGS, type FormalSettings, type MutationSettings } from '../../src/core/schema/values/settings.js';
import type { Toolchain } from '../../src/core/schema/values/toolchain.js';
import { formalCheck } from '../../src/effects/executors/checks/kinds/formal.js';
import { mutationCheck } from '../../src/effects/executors/checks/kinds/mutation.js';
import { findProgram } from '../../src/effects/system/process/find-program.js';
import { withChecks } from './checks.js';
import type { Files, Project } from './project.js';

const { mutation, formal } = DEFAULT_SETTINGS.verification;

export const SPEC_FOLDER = 'EXECUTION/task.formal';

function commitChange(project: Project, change: Files): string {
  const base = project.git('rev-parse', 'HEAD^{tree}');
  project.commit(change);
  return base;
}

/** Commits the change and mutates it, with the user's checkout as the workspace. */
export function mutate(
  project: Project,
  change: Files,
  toolchain: Partial<Toolchain>,
  settings: Partial<MutationSettings> = {},
) {
  const check = {
    kind: 'mutation',
    base: commitChange(project, change),
    settings: { ...mutation, ...settings },
  } as const;
  return withChecks(project, toolchain, (context) => mutationCheck(check, context), { inPlace: true });
}

/** Commits the change and proves it. */
export function prove(project: Project, change: Files, settings: Partial<FormalSettings> = {}) {
  const base = commitChange(project, change);
  const check = { kind: 'formal' as const, base, settings: { ...formal, ...settings }, specFolders: [SPEC_FOLDER] };
  return withChecks(project, {}, (context) => formalCheck(check, context), { inPlace: true });
}

/** A PATH with git and a shell and these programs, and no tool that the machine happens to have. */
export function onlyOnPath(project: Project, programs: Record<string, string> = {}) {
  const bin = join(project.outside, 'bin');
  mkdirSync(bin, { recursive: true });
  for (const name of ['git', 'sh', 'true', 'cat', 'cp']) {
    symlinkSync(findProgram(name, process.env.PATH, '.') ?? name, join(bin, name));
  }
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const [name, script] of Object.entries(programs)) {
    project.write({ [join(bin, name)]: `${FAKE_PRELUDE}${script}` });
  }
  project.env.PATH = bin;
}

/** A fake tool is a Node script. Its calls are listed in `calls.jsonl`, outside the project. */
const FAKE_PRELUDE = `#!${process.execPath}
const fs = require('node:fs');
const args = process.argv.slice(2);
const after = (flag) => args[args.indexOf(flag) + 1];
const exit = (code, text = '') => { fs.writeSync(1, text); process.exit(code); };
fs.appendFileSync(process.env.OUTSIDE + '/calls.jsonl', JSON.stringify(args) + '\\n');
`;

export function callsTo(project: Project): string[][] {
  const lines = project.exists('../calls.jsonl') ? project.read('../calls.jsonl').trim().split('\n') : [];
  return lines.map((line) => JSON.parse(line));
}

export const rulesOf = ({ findings = [] }: CheckResult, severity = 'error') =>
  findings.filter((finding) => finding.severity === severity).map(({ rule }) => rule);
