import { listSome } from '../../base/text.js';
import type { Source } from '../syntax/source.js';
import { type Format, headed, type Item, paragraphs, type Reporter } from './format.js';
import { byPriority, type Entry, entriesAt, isListWith, statusOf } from './records.js';

/** Beads keeps its own messages and agents as issues too. */
const NOT_WORK = ['message', 'agent', 'role', 'rig', 'event', 'convoy', 'merge-request', 'molecule'];
const BLOCKING = ['blocks', 'waits-for'];

function linked(issue: Entry, ...types: string[]): string[] {
  return issue
    .entries('dependencies')
    .filter((link) => types.includes(link.text('type', 'dependency_type') ?? 'blocks'))
    .flatMap((link) => link.ids('depends_on_id', 'id'));
}

function markOf(issue: Entry, ids: ReadonlySet<string>, report: Reporter): Pick<Item, 'mark' | 'reason'> {
  const type = issue.text('issue_type') ?? 'task';
  if (NOT_WORK.includes(type) || issue.raw('is_template') === true || issue.raw('ephemeral') === true)
    return { mark: 'dropped', reason: 'not work' };
  const status = statusOf(issue, report);
  if (status.mark !== 'open') return status;
  if (type === 'gate' || linked(issue, 'conditional-blocks').length > 0)
    return { mark: 'held', reason: 'waiting for a condition' };
  // Issues can be blocked by those of other repositories.
  const isBlockedOutside = linked(issue, ...BLOCKING).some((id) => !ids.has(id));
  return isBlockedOutside ? { mark: 'held', reason: 'blocked by an issue that is not in the file' } : status;
}

function promptOf(issue: Entry): string {
  const comments = issue.entries('comments').map((comment) => comment.text('text'));
  return paragraphs(
    issue.text('description'),
    headed('Design', issue.text('design')),
    headed('Acceptance criteria', issue.text('acceptance_criteria')),
    headed('Notes', issue.text('notes')),
    headed('Comments', paragraphs(...comments)),
    headed('External reference', issue.text('external_ref')),
  );
}

export const beads: Format<Source> = {
  name: 'Beads',
  recognises: ({ value }) => isListWith(value, 'issue_type'),
  read(source, report) {
    const entries = entriesAt(source, [], report).filter((entry) => (entry.text('_type') ?? 'issue') === 'issue');
    const created = (issue: Entry): string => issue.text('created_at') ?? '';
    const oldestFirst = entries.toSorted((a, b) => Number(created(a) > created(b)) - Number(created(a) < created(b)));
    const issues = byPriority(oldestFirst, report);
    const ids = new Set(issues.map((issue) => issue.id()));
    const listed = issues.map((issue) => ({ issue, id: issue.id(), ...markOf(issue, ids, report) }));
    const epics = new Set(
      listed.flatMap(({ issue, id, mark }) => (issue.text('issue_type') === 'epic' && mark !== 'dropped' ? id : [])),
    );
    // An epic is only the sum of its children. Any other parent has work of its own, which comes after theirs.
    const children = new Map<string, string[]>();
    for (const { issue, id } of listed) {
      for (const parent of linked(issue, 'parent-child')) children.set(parent, [...(children.get(parent) ?? []), id]);
    }
    const items = listed.map(({ issue, id, mark, reason }): Item => {
      const parents = linked(issue, 'parent-child');
      const blockers = linked(issue, ...BLOCKING).filter((other) => ids.has(other) && !parents.includes(other));
      return {
        id,
        line: issue.line,
        title: issue.text('title') ?? id,
        prompt: promptOf(issue),
        dependsOn: [...blockers, ...(children.get(id) ?? [])],
        parent: parents.find((parent) => epics.has(parent)),
        mark,
        reason,
      };
    });
    const bare = items.filter(({ id, mark, prompt }) => mark === 'open' && !prompt && !children.has(id));
    if (bare[0]) report.warn(bare[0].line, `an agent sees only the title of ${listSome(bare.map(({ id }) => id))}`);
    return { items };
  },
};
