import { fenced, oneLine, tail } from '../../base/text.js';
import type { PromptPart } from '../../schema/events/effects.js';
import { describeFinding } from '../../schema/values/check-result.js';
import { routeOf } from '../../schema/values/route.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { bullets, section } from '../pending/prompt.js';

const SHOWN_PATCH_CHARS = 20_000;
const SHOWN_CONFLICTS = 100;
const SHOWN_ANSWER_CHARS = 1500;
const SHOWN_FAILURES = 10;

const RESOLVE = `Your work is already merged with that other work, which is HEAD. Only the conflicts in the files below \
are left. Between git's markers the other work comes first, then the text that both began from, then yours. Keep what \
both meant, and remove the markers. A file with no markers is binary, or one side deleted or moved it.

`;

const RECONCILE = `Your work passed this check by itself. It fails now that it is merged with work that landed \
meanwhile, which is HEAD. The files hold both: make yours fit theirs.`;

function whatToDo(state: State, task: Task): PromptPart[] {
  const action = task.verdict?.action;
  if (task.carry?.patch) {
    const patch = { blob: task.carry.patch, tail: SHOWN_PATCH_CHARS };
    return [
      'The files now hold that other work, and not yours. Make your change again on top of it. It was:\n\n',
      patch,
    ];
  }
  if (task.carry?.conflicts) return [RESOLVE, bullets(task.carry.conflicts, SHOWN_CONFLICTS, (file) => oneLine(file))];
  if (task.carry?.lostRace && !task.verdict?.counted) return [RECONCILE];
  if (action === 'FRESH_START') {
    const where =
      routeOf(state).drivenBy === 'caller'
        ? `Undo your changes (\`git diff ${state.head.commit}\` shows them)`
        : 'Your changes were discarded';
    return [`This failure kept coming back. ${where} and take a different approach.`];
  }
  if (action === 'REPLAN' && routeOf(state).drivenBy === 'caller' && !task.split) {
    return [
      `This failure kept coming back. Split the task: add smaller tasks with \`parent: ${task.definition.id}\` to the DAG.`,
    ];
  }
  if (task.reopened && !task.carry?.work) return ['Fix the cause.'];
  return [task.carry?.work ? 'Your changes are still in place. Fix the cause.' : 'Try again.'];
}

function earlierFailures({ failures, verdict }: Task): PromptPart[] {
  const earlier = (verdict?.counted ? failures.slice(0, -1) : failures).slice(-SHOWN_FAILURES);
  const list = bullets(earlier, SHOWN_FAILURES, ({ check, summary }) => `${check}: ${oneLine(summary, 400)}`);
  return earlier.length > 0 ? section('What failed before that, the oldest first', list) : [];
}

/** What the last attempt came to, and what to do about it. */
export function lastFailure(state: State, task: Task): PromptPart[] {
  const failure = task.status === 'DONE' ? undefined : task.verdict?.failure;
  if (!failure) return [];
  const { check, summary, output, log } = failure;
  const findings = failure.findings?.map((finding) => `- ${describeFinding(finding)}`).join('\n');
  const report = [`${check}: ${summary}`, findings, output && fenced(output)].filter(Boolean).join('\n\n');
  // A check that shows no output, as that of held-out tests, keeps its log to itself too.
  const whole: PromptPart[] =
    log && output && check !== 'agent' ? ['The whole log is in ', { blob: log, asFile: true }, '\n\n'] : [];
  // The failure of an agent that changed nothing already quotes it.
  const answer = check === 'no-change' ? '' : tail(task.lastAnswer ?? '', SHOWN_ANSWER_CHARS);
  return [
    ...section(`Attempt ${task.verdict?.attempt} failed`, `${report}\n\n`, ...whole, ...whatToDo(state, task)),
    ...earlierFailures(task),
    ...(answer ? section('What you said at the end of that attempt', fenced(answer)) : []),
  ];
}
