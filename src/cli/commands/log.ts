import { once } from 'node:events';
import { dirname } from 'node:path';
import { Option } from 'commander';
import { didYouMean } from '../../core/base/spelling.js';
import { oneLine } from '../../core/base/text.js';
import { describeEvent, taskOf } from '../../core/reports/log/narrate.js';
import { EVENTS } from '../../core/schema/events/table.js';
import { locate } from '../../effects/actions/records/locate.js';
import { readLog } from '../../effects/actions/runs/follow.js';
import type { Line } from '../../effects/store/journal/line.js';
import type { Activity } from '../../effects/store/runs/activity.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { ANY_RUN } from '../context/flags.js';

type Item = Line | Activity;

interface Flags {
  taskId?: string;
  type?: string;
  follow?: boolean;
  ndjson?: boolean;
}

function typesOf(typed: string): Set<string> {
  const known = Object.keys(EVENTS);
  return new Set(
    typed.split(/\s*,\s*/).flatMap((name) => {
      const types = known.filter((type) => type === name || type.startsWith(`${name.replace(/\.?\*?$/, '')}.`));
      if (types.length > 0) return types;
      throw new Refused(
        'bad-input',
        `there is no event type "${name}"`,
        didYouMean(name, known, `the types are ${known.join(', ')}`),
      );
    }),
  );
}

function show(cli: Cli, item: Item): string {
  const time = item.at.slice(11, 19);
  if (!('seq' in item))
    return cli.paint.dim(
      `${' '.repeat(5)} ${time} ${'…'.padEnd(20)} ${item.task ? `[${item.task}] ` : ''}${item.text}`,
    );
  const task = taskOf(item);
  return `${String(item.seq).padStart(5)} ${time} ${item.type.padEnd(20)} ${task ? `[${task}] ` : ''}${oneLine(describeEvent(item) ?? '', 300)}`.trimEnd();
}

async function print(cli: Cli, items: AsyncIterable<Item> | Iterable<Item>, flags: Flags): Promise<void> {
  const types = flags.type === undefined ? undefined : typesOf(flags.type);
  const task = flags.taskId?.normalize();
  const streams = flags.ndjson || (cli.json && flags.follow);
  const events: Line[] = [];
  const declared = new Set<string>();
  for await (const item of items) {
    const isEvent = 'seq' in item;
    if (isEvent && item.type === 'tasks.declared') for (const { id } of item.data.tasks) declared.add(id);
    if (task !== undefined && (isEvent ? taskOf(item) : item.task) !== task) continue;
    if (isEvent ? types?.has(item.type) === false : types || streams) continue;
    if (streams) cli.write(JSON.stringify(item));
    else if (cli.json && isEvent) events.push(item);
    else cli.say(show(cli, item));
    if (!process.stdout.writable) return;
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain').catch(() => {});
  }
  // Checked at the end, since a plan declares its tasks while it runs.
  if (task !== undefined && !declared.has(task)) {
    const hint = didYouMean(task, declared, '`alembic status` lists the tasks');
    throw new Refused('bad-input', `there is no task "${task}"`, hint);
  }
  if (cli.json && !streams) cli.write(JSON.stringify({ events }));
}

async function log(cli: Cli, given: string | undefined, flags: Flags): Promise<void> {
  const { kind, path } = locate(cli.project, given);
  if (kind === 'run') {
    await print(cli, readLog(dirname(path), flags.follow ? cli.signal : undefined), flags);
    if (flags.follow && cli.signal.aborted) cli.exitWith(EXIT.interrupted);
    return;
  }
  if (flags.follow) throw new Refused('bad-input', 'only a run of this project can be followed', 'give its id');
  const { withRecord } = await import('../../effects/actions/records/record.js');
  await withRecord(cli.project, given, ({ entries }) => print(cli, entries, flags));
}

export const define: Define = (command, cli) => {
  command
    .description("print a run's events")
    .argument(...ANY_RUN)
    .option('--task-id <task>', "only this task's")
    .option('--type <types>', 'only these, such as `verdict.reached` or `task,approval`')
    .option('-f, --follow', 'go on printing, with what each agent is doing now, while the run is driven')
    .addOption(new Option('--ndjson', 'one event a line, as the journal has it').conflicts('json'))
    .addHelpText(
      'after',
      examples('alembic log latest --follow', 'alembic log latest --task-id parse --type verdict --ndjson'),
    )
    .action((id: string | undefined, flags: Flags) => log(cli, id, flags));
};
