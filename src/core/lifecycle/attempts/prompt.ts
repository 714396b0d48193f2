import { fenced, oneLine, showCommand } from '../../base/text.js';
import type { PromptPart } from '../../schema/events/effects.js';
import { commandsOfGates, gatesOf } from '../../schema/values/gates.js';
import { routeOf } from '../../schema/values/route.js';
import { executeCommand } from '../../schema/values/scope.js';
import type { Toolchain } from '../../schema/values/toolchain.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { examinerFor } from '../../state/selectors/examiner.js';
import { notesFor } from '../../state/selectors/notes.js';
import { findTask, taskAt } from '../../state/selectors/tasks.js';
import { guardsTests, isVerified } from '../../state/selectors/verification.js';
import { noteSections } from '../pending/notes.js';
import { section } from '../pending/prompt.js';
import { baseFailures } from './base-prompt.js';
import { lastFailure } from './retry-prompt.js';
import { joinSummaries } from './summary.js';

// Nothing here names the run or the time, so that a prompt asked twice is found in the cache.

const SHOWN_TEST_CHARS = 8000;

const ONLY_A_PART =
  'This is for the whole run. Keep to its constraints, but do only the task above: what it says must be done at the end is shared among all the tasks.\n\n';

function heading({ id, title, prompt }: Task['definition']): string {
  const text = prompt?.trim() || title;
  // A checklist's title, and that of `run -p`, is the start of the prompt.
  const addsNothing = title === id || text.startsWith(title.replace(/…$/, ''));
  return `# Task ${id}${addsNothing ? '' : `: ${title}`}\n\n${text}`;
}

export function assignment(state: State, task: Task): PromptPart[] {
  const { spec, parent } = task.definition;
  const { goal } = state.scope.files;
  const whole = parent === undefined ? undefined : findTask(state, parent)?.definition;
  return [
    heading(task.definition),
    ...(spec ? section(`Specification (${spec.path})`, { blob: spec.blob }) : []),
    ...(whole ? section(`This is one part of ${whole.id}`, whole.prompt || whole.title) : []),
    ...(goal ? section('The goal that this task serves', ONLY_A_PART, { blob: goal.blob }) : []),
    ...noteSections(notesFor(state, [task])),
  ];
}

function upstream(state: State, task: Task): PromptPart[] {
  const parents = task.parents.map((slot) => {
    const { definition, output = '', summaries } = taskAt(state, slot);
    const snippet =
      joinSummaries(summaries?.length ? summaries : [output], state.scope.dag.parentContextChars) ||
      '(no output recorded)';
    return `### From parent: ${definition.id} — ${definition.title}\n\n${snippet}`;
  });
  return parents.length > 0 ? section('Upstream context', parents.join('\n\n')) : [];
}

function reopening({ reopened }: Task): PromptPart[] {
  if (!reopened) return [];
  const lines = [
    reopened.check ? `Why: ${reopened.reason}.` : 'A reviewer sent it back, with the words above.',
    'Your earlier work has landed and is in the files. Mend it on top of them.',
  ];
  if (reopened.check) {
    lines.push(
      'Your mend is checked in a fresh clone, freshly set up. Ignored files, earlier build output and whatever was installed by hand are not there, so the failure may not show in your folder.',
    );
  }
  return section('This task was DONE, and is open again', lines.join('\n\n'));
}

export function counterexampleTexts({ counterexamples = [] }: Task): PromptPart[] {
  return counterexamples.flatMap(({ file, requirement }): PromptPart[] => [
    `\n\n### ${oneLine(file.path)}\n\nIt is for "${oneLine(requirement, 400)}".\n\n`,
    { blob: file.blob, head: SHOWN_TEST_CHARS, fenced: true },
  ]);
}

export function objectionsPrompt(state: State, task: Task): PromptPart[] {
  const hasTests = Boolean(task.counterexamples?.length);
  if (!hasTests && task.verdict?.failure?.check !== 'examiner') return [];
  const where = routeOf(state).drivenBy === 'caller' ? 'the last line of --output' : 'your last line';
  const lines = [
    'A second agent examined your work against the task.',
    hasTests &&
      'It wrote the tests below, which failed on it. They are not in your folder, but every attempt must pass them. Each shows one case of a fault: mend the whole fault, and cover it in your own tests.',
    `If an objection is wrong, or asks for more than the task does, make ${where} \`DISPUTE: <reason>\`.`,
  ];
  return section("The examiner's objections", lines.filter(Boolean).join(' '), ...counterexampleTexts(task));
}

/** A worktree is set up but not built, and in a workspace one package's tests may need another's build. */
export function unbuiltNote({ build, language }: Toolchain): string | undefined {
  if (!build || language !== 'node') return undefined;
  return `Dependencies are installed, but nothing is built: a single test may need \`${showCommand(build)}\` first.`;
}

function judging(state: State, task: Task): PromptPart[] {
  const { id, proof = [], tests = [], changesTests = [], failToPass } = task.definition;
  const broken = task.reopened?.check;
  const proofs = new Set([...proof, ...(broken?.kind === 'proof' ? [broken.command] : [])]);
  const commands = [...commandsOfGates(gatesOf(state.scope.toolchain)).map(showCommand), ...proofs];
  const lines = [`Your work is accepted only if each of these exits with 0:\n\n${fenced(commands.join('\n'))}\n`];
  const isExamined = examinerFor(state, task.definition, state.options.overrides) !== undefined;
  const unbuilt = routeOf(state).drivenBy === 'engine' && unbuiltNote(state.scope.toolchain);
  if (unbuilt) lines.push(unbuilt);
  if (tests.length > 0) lines.push(`Turn these tests green: ${tests.join(', ')}.`);
  if (isVerified(state, state.options.overrides)) {
    const needsRedTest = tests.length === 0 && (failToPass ?? state.scope.settings.verification.failToPass.required);
    if (needsRedTest && !task.reopened)
      lines.push(
        isExamined
          ? 'If you add or change behaviour, add a test that fails without your change and passes with it.'
          : 'At least one test must fail without your change and pass with it. Add one if there is none.',
      );
  }
  if (isVerified(state, state.options.overrides) || guardsTests(state, state.options.overrides)) {
    const exception = changesTests.length > 0 ? `, apart from ${changesTests.join(', ')}` : '';
    lines.push(`Do not weaken, skip or delete existing tests${exception}, and do not fit the code to their inputs.`);
    if (isExamined) lines.push('Where the task itself changes or removes what a test expects, update that test.');
  }
  if (isExamined)
    lines.push('A second agent will then look for cases that the task covers and your change gets wrong.');
  if (state.scope.dag.source && routeOf(state).drivenBy === 'engine')
    lines.push(`Do not mark progress in ${state.scope.files.dag?.path}: the run records it.`);
  if (routeOf(state).drivenBy === 'caller') {
    lines.push(`When you have finished, run: ${executeCommand(state)} --complete ${id} --output "<what you did>"`);
    lines.push(`If the task cannot be done as specified, run: ${executeCommand(state)} --block ${id} --reason "<why>"`);
  } else {
    lines.push(
      'Edit the files in the current folder; they are committed for you. End with a short summary of what you did.',
    );
    lines.push(
      'If the task cannot be done as specified, do not fake it: make your last line `BLOCKED: <reason>`, and a person will look.',
    );
  }
  return section('How your work is judged', `${lines.join('\n')}\n`);
}

export function builderPrompt(state: State, task: Task): PromptPart[] {
  return [
    ...assignment(state, task),
    ...upstream(state, task),
    ...reopening(task),
    ...lastFailure(state, task),
    ...objectionsPrompt(state, task),
    ...baseFailures(state, task),
    ...judging(state, task),
  ];
}

export function plannerPrompt(state: State, task: Task): PromptPart[] {
  const failure = task.verdict?.failure;
  return [
    'An agent keeps failing at the task below. Split it into a few smaller subtasks. Change no files.\n',
    'Each subtask must leave the build, the tests and the linter passing. Ids are short and in kebab-case, and ',
    '`dependsOn` lists ids of other subtasks.\n\n',
    ...assignment(state, task),
    ...section('The failure', `${failure?.summary}\n\n${fenced(failure?.output ?? '')}`),
  ];
}
