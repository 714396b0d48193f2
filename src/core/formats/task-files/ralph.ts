import type { Source } from '../syntax/source.js';
import { type Format, headed, type Item, inSequence, paragraphs, type Reporter } from './format.js';
import { byPriority, type Entry, entriesAt, entryAt, isListWith, statusOf, valueAt } from './records.js';

const LISTS = ['userStories', 'stories', 'tasks'];
const DEPENDENCIES = ['dependsOn', 'dependencies', 'blockedBy'];
const READ = ['id', 'title', 'description', 'acceptanceCriteria', 'notes', 'priority', 'passes', 'status'];

function markOf(story: Entry, report: Reporter): Pick<Item, 'mark' | 'reason'> {
  const passes = story.text('passes')?.toLowerCase();
  if (passes === undefined) return statusOf(story, report);
  if (passes !== 'true' && passes !== 'false')
    report.fault(story.line, `"passes" is "${passes}" in story "${story.id()}"`, 'write true or false');
  if (passes === 'true') return { mark: 'finished' };
  const status = statusOf(story, report);
  if (status.mark !== 'finished') return status;
  const message = `story "${story.id()}" does not pass, but its status is "${status.reason}"`;
  return report.fault(story.line, message, 'make "passes" and "status" agree');
}

export const ralph: Format<Source> = {
  name: 'Ralph',
  recognises: ({ value }) =>
    Array.isArray(valueAt(value, 'userStories', 'stories')) ||
    isListWith(valueAt(value, 'tasks') ?? value, 'passes') ||
    (isListWith(valueAt(value, 'tasks'), 'acceptanceCriteria') &&
      !isListWith(valueAt(value, 'tasks'), 'testStrategy', 'subtasks', 'depends_on')),
  read(source, report) {
    const top = Array.isArray(source.value) ? undefined : entryAt(source, [], report);
    const stories = byPriority(top?.entries(...LISTS) ?? entriesAt(source, [], report), report);
    const items = stories.map(
      (story): Item => ({
        id: story.id(),
        line: story.line,
        title: story.text('title') ?? story.id(),
        prompt: paragraphs(
          story.text('description'),
          headed('Acceptance criteria', story.text('acceptanceCriteria')),
          headed('Notes', story.text('notes')),
          ...story.sectionsExcept([...READ, ...DEPENDENCIES]),
          headed('The feature that this story is a part of', top?.text('description')),
        ),
        dependsOn: story.ids(...DEPENDENCIES),
        ...markOf(story, report),
      }),
    );
    // Without declared dependencies, each story assumes the ones before it.
    const isGraph = items.some(({ dependsOn }) => dependsOn.length > 0);
    return { title: top?.text('project', 'name', 'title'), items: isGraph ? items : inSequence(items) };
  },
};
