import { plural, shortId, tail } from '../../base/text.js';
import type { Disclosure } from '../audit/disclosures.js';
import { groupDisclosures, isCaveat, kindName } from './caveats.js';
import { describeExaminations, statusName, tallyChecks } from './evidence.js';
import { countLines, traitsOf } from './files.js';
import { codeSpan, plainText } from './inline.js';
import type { Summary, SummaryFile, TaskSummary } from './summary.js';

/** The longest body of a pull request that GitHub takes. */
export const BODY_CHARS = 65_536;

/** How many items of each list are written, and how much of each text. */
interface Room {
  readonly disclosures: number;
  readonly tasks: number;
  readonly files: number;
  readonly chars: number;
}

/** Tried in turn until the body fits. Files are cut first, and disclosures last. */
const ROOMS: readonly Room[] = [
  { disclosures: 2000, tasks: 200, files: 300, chars: 600 },
  { disclosures: 2000, tasks: 200, files: 0, chars: 300 },
  { disclosures: 2000, tasks: 20, files: 0, chars: 160 },
  { disclosures: 2000, tasks: 0, files: 0, chars: 60 },
  { disclosures: 150, tasks: 0, files: 0, chars: 60 },
  { disclosures: 10, tasks: 0, files: 0, chars: 60 },
];

/** The rest of a longer list is folded, so that the body is read in a minute. */
const UNFOLDED = 12;
const SHOWN_NAMES = 8;
const ASKED_CHARS = 240;

const folded = (title: string, lines: readonly string[]): string =>
  `<details><summary>${title}</summary>\n\n${lines.join('\n')}\n\n</details>`;

function bullets<T>(items: readonly T[], most: number, write: (item: T) => string): string[] {
  const lines = items.slice(0, most).map((item) => `- ${write(item)}`);
  const left = items.length - lines.length;
  return left > 0 ? [...lines, `- ${left} more, which \`alembic summary --json\` lists`] : lines;
}

function list(lines: readonly string[]): string[] {
  if (lines.length <= UNFOLDED) return lines.length > 0 ? [lines.join('\n')] : [];
  return [lines.slice(0, UNFOLDED).join('\n'), folded('The rest', lines.slice(UNFOLDED))];
}

/** A waiver or a ruling ends in its reason. */
function bothEnds(text: string, maxChars: number): string {
  const half = Math.floor(maxChars / 2) - 1;
  return text.length <= maxChars ? text : `${text.slice(0, half)} ${tail(text, half)}`;
}

function someNames(names: readonly string[], { chars }: Room): string {
  const more = names.length > SHOWN_NAMES ? ` and ${names.length - SHOWN_NAMES} more` : '';
  return (
    names
      .slice(0, SHOWN_NAMES)
      .map((name) => codeSpan(name, chars))
      .join(', ') + more
  );
}

function disclosureLines(disclosures: readonly Disclosure[], room: Room): string[] {
  return bullets(groupDisclosures(disclosures), room.disclosures, ({ kind, tasks, text }) => {
    const where = tasks.length > 0 ? ` in ${someNames(tasks, room)}` : '';
    return `**${kindName(kind)}**${where}: ${plainText(bothEnds(text, room.chars), room.chars)}`;
  });
}

function lookFirst({ disclosures, concerns, unexamined }: Summary, room: Room): string[] {
  const named = (title: string, names: readonly string[]): string => `- **${title}**: ${someNames(names, room)}`;
  const files = [
    ...(unexamined.length > 0 ? [named('Not examined', unexamined)] : []),
    ...concerns.map(({ name, paths }) => named(name, paths)),
  ];
  const blocks = [...list(disclosureLines(disclosures.filter(isCaveat), room)), ...list(files)];
  return blocks.length > 0 ? ['## Look at first', ...blocks] : [];
}

function taskLine({ id, title, status, asked, reason, commit }: TaskSummary, { chars }: Room): string {
  const name = title === id ? codeSpan(id) : `${codeSpan(id)} ${plainText(title, chars)}`;
  if (status !== 'DONE') return `**${status}** ${name}${reason ? `: ${plainText(reason, chars)}` : ''}`;
  const landedAs = commit ? shortId(commit) : 'no commit';
  if (title !== id && asked?.startsWith(title.replace(/…$/, '')))
    return `${codeSpan(id)} ${plainText(asked, Math.min(chars, ASKED_CHARS))} (${landedAs})`;
  const why = asked ? `: ${plainText(asked, Math.min(chars, ASKED_CHARS))}` : '';
  return `${name} (${landedAs})${why}`;
}

function fileLine(file: SummaryFile): string {
  const { status, from, path, lines, tasks } = file;
  const size = lines && lines.added + lines.removed > 0 ? [`+${lines.added} −${lines.removed}`] : [];
  const facts = [from === undefined ? status : `renamed from ${codeSpan(from)}`, ...traitsOf(file), ...size];
  const by = tasks.length > 0 ? `, by ${tasks.map((task) => codeSpan(task)).join(', ')}` : '';
  return `${codeSpan(path)}: ${facts.join(', ')}${by}`;
}

function whatChanged({ tasks, files }: Summary, room: Room): string[] {
  const { added, removed } = countLines(files);
  const unfinishedFirst = tasks.toSorted((a, b) => Number(a.status === 'DONE') - Number(b.status === 'DONE'));
  const size = `${plural(files.length, 'file')}, +${added} −${removed}`;
  return [
    '## What changed',
    ...list(bullets(unfinishedFirst, room.tasks, (task) => taskLine(task, room))),
    files.length > 0 && room.files > 0 ? folded(size, bullets(files, room.files, fileLine)) : `${size}.`,
  ];
}

function whatWasVerified({ finalChecks, redBase, tasks, gates }: Summary, room: Room): string[] {
  const final = bullets(finalChecks.checks, Math.max(room.tasks, UNFOLDED), ({ check, status, summary }) => {
    return `${plainText(check)} ${statusName(status)}: ${plainText(summary, room.chars)}`;
  });
  const tallies = tallyChecks(tasks.flatMap(({ checks }) => checks));
  const examined = describeExaminations(tasks);
  const place = finalChecks.inFreshCopy ? 'On the final tree, in a fresh copy:' : 'On the final tree:';
  const ofTasks = `As each task landed: ${tallies.map(({ check, tally }) => `${plainText(check)} (${tally})`).join(', ')}.`;
  const blocks = [
    ...(final.length > 0 ? [place, ...list(final)] : []),
    ...(tallies.length > 0 ? [ofTasks] : []),
    ...(redBase ? [`The base was already red: ${plainText(redBase, room.chars)}.`] : []),
    ...(examined ? [examined] : []),
    ...gates.map(({ gate, status, detail }) => `The ${gate} gate: ${status} (${plainText(detail, room.chars)}).`),
  ];
  return ['## What was verified', ...(blocks.length > 0 ? blocks : ['Nothing.'])];
}

function record({ run, head, cost, disclosures }: Summary, room: Room): string[] {
  const routine = disclosures.filter((disclosure) => !isCaveat(disclosure));
  const facts = [
    `- Cost: ${cost.replaceAll('$', '\\$')}`,
    `- Run ${codeSpan(run.id)}, from ${shortId(run.base)} to ${shortId(run.commit)}`,
    `- Head hash, at line ${head.seq} of the journal: ${codeSpan(head.hash)}`,
    `- To check it: ${codeSpan(`alembic audit ${run.id} --head ${head.hash}`)}`,
  ];
  return [
    ...(routine.length > 0 ? ['## Decisions on the way', ...list(disclosureLines(routine, room))] : []),
    '## Record',
    facts.join('\n'),
  ];
}

/** The body of a pull request. Whatever is cut, the first line counts every kind of caveat. */
export function renderSummary(summary: Summary, maxChars = BODY_CHARS): string {
  let body = '';
  for (const room of ROOMS) {
    const sections = [lookFirst, whatChanged, whatWasVerified, record].flatMap((section) => section(summary, room));
    body = [`**${summary.headline.text}**`, ...sections].join('\n\n');
    if (body.length < maxChars) break;
  }
  return body;
}
