import { STEPS } from '../../schema/values/forge-answers.js';
import { CONTRACT_FILE, PLAN_FILE } from '../../schema/values/plan-scope.js';
import type { State } from '../../state/model/state.js';
import { DOCUMENT_NAMES, documentOf, inline } from './documents.js';
import { assertionsOf, missionOf } from './mission.js';

export const SCOPE_FILES = [...Object.values(DOCUMENT_NAMES), CONTRACT_FILE, PLAN_FILE];

export const SCAFFOLD_NOTICE =
  'This is a scaffold from `alembic forge --offline`: no agent read the code. Review and edit it before a run.';

/** As JSON, so that no text in it can become code, but with bare keys for whoever edits it. */
function literal(value: unknown, indent: string): string {
  const json = JSON.stringify(value, null, 2);
  return json.replace(/^( *)"(\w+)":/gm, '$1$2:').replaceAll('\n', `\n${indent}`);
}

/** The plan lies among the project's files, whose linter and compiler must not fail over it. */
const PLAN_HEAD = `/* eslint-disable */
// biome-ignore-all lint: this file is generated
// biome-ignore-all format: this file is generated
// prettier-ignore
// @ts-ignore The types are found only where alembic is a dependency of the project.
import type { Hooks } from 'alembic-engine';`;

function planOf({ forge: { answers }, scope }: State): string {
  return `${PLAN_HEAD}

// prettier-ignore
export const meta = ${literal({ name: inline(answers.goal?.title ?? scope.title), phases: ['build'] }, '')};

// prettier-ignore
export async function run(h: Hooks) {
  await h.phase('build', () =>
    h.mission(${literal(missionOf(answers), '    ')}),
  );
}
`;
}

function contractOf({ forge }: State): string {
  const assertions = assertionsOf(forge.answers).map(
    ({ id, title, check }) => `### ${id}: ${inline(title)}\n\nTo check: ${inline(check)}\n`,
  );
  // No unit fulfils these, so none may begin with what could be read as an assertion's id.
  const kept = (forge.answers.prd?.mustNotBreak ?? []).map((behaviour) => `- Still true: ${inline(behaviour)}\n`);
  const mustNotBreak = kept.length > 0 ? ['## Must not break\n', kept.join('')] : [];
  return ['# Validation contract\n', ...assertions, ...mustNotBreak].join('\n');
}

/** The files of the scope folder, as far as the steps have got. */
export function scopeFolder(state: State): Map<string, string> {
  const { offline } = state.options;
  const files = new Map<string, string>();
  const addMarkdown = (name: string, text: string | undefined): void => {
    if (text) files.set(name, offline ? text.replace('\n', `\n\n> ${SCAFFOLD_NOTICE}\n`) : text);
  };
  for (const step of STEPS) addMarkdown(DOCUMENT_NAMES[step], documentOf(state, step));
  if (state.forge.answers.prd) addMarkdown(CONTRACT_FILE, contractOf(state));
  if (state.forge.answers.issues) files.set(PLAN_FILE, `${offline ? `// ${SCAFFOLD_NOTICE}\n` : ''}${planOf(state)}`);
  return files;
}
