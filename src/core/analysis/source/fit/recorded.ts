import { groupBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { Bindings } from '../syntax/bindings.js';
import { type Code, literal } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { print } from '../syntax/printing.js';
import type { Fact } from '../tests/outline.js';
import { DATA_FILE, tableIn } from './data-files.js';
import { decisionsIn } from './decisions.js';
import { type Example, exampleAbout } from './examples.js';

const MAX_RECORDED_EXAMPLES = 500;
/** With this few assertions on unknown values, any of them may be the one that reads a fixture. */
const MAX_UNNAMED_READERS = 3;
const SNAPSHOT_ENTRY = /^exports\[`(.*?) \d+`\] = `(.*?)`;$/gms;

/** A snapshot prints a string in quotes, and anything else in a format of its own. */
function snapshotValue({ span }: Fact, printed: string): Code {
  return literal(span, printed.trim().replace(/^"(.*)"$/s, '$1'));
}

const snapshotEntries = memoize((fixtures: ReadonlyMap<string, string>) =>
  [...fixtures].filter(([path]) => path.endsWith('.snap')).flatMap(([, text]) => [...text.matchAll(SNAPSHOT_ENTRY)]),
);

function fromSnapshots(fact: Fact, fixtures: ReadonlyMap<string, string>): Example[] {
  const [inline] = fact.expected.parts;
  const recorded = snapshotEntries(fixtures).filter((entry) => entry[1]?.endsWith(fact.test.title));
  const texts = inline?.kind === 'literal' ? [String(inline.value)] : recorded.map((entry) => entry[2] ?? '');
  return texts.map((text) => exampleAbout(fact, snapshotValue(fact, text)));
}

function fromFixture(fact: Fact, path: string, text: string): Example[] {
  const golden = exampleAbout(fact, literal(fact.span, text.trim()));
  const rows = DATA_FILE.test(path) ? decisionsIn(tableIn(path, text), new Bindings()).cases : [];
  return [
    golden,
    ...rows.map(({ pins, answer }) => ({ ...golden, inputs: pins.map(({ value }) => value), expected: answer })),
  ];
}

/** `read('out.golden')` looks like a constructor. */
function mayBeRead(expected: Code): boolean {
  return !isData(expected) || expected.kind === 'call';
}

/** The examples of tests that keep their expectations in snapshots, golden files or tables of cases. */
export function recordedExamples(facts: readonly Fact[], fixtures: ReadonlyMap<string, string>): Example[] {
  const snapshots = facts.filter(({ detail }) => detail?.includes('snapshot'));
  const open = facts.filter(({ relation, expected }) => relation === 'equal' && mayBeRead(expected));
  const onePerCall = [...groupBy(open, ({ actual }) => print(actual)).values()].flatMap((same) => same.slice(0, 1));
  const data = [...fixtures].filter(([path]) => !path.endsWith('.snap'));
  const isNamedBy = ({ actual, expected }: Fact, path: string): boolean => {
    const text = `${print(actual)} ${print(expected)}`;
    const segments = path.split('/').slice(1);
    return onePerCall.length <= MAX_UNNAMED_READERS || segments.some((segment) => text.includes(segment));
  };
  const readers = [
    ...snapshots.map((fact) => () => fromSnapshots(fact, fixtures)),
    ...onePerCall.map(
      (fact) => () => data.flatMap(([path, text]) => (isNamedBy(fact, path) ? fromFixture(fact, path, text) : [])),
    ),
  ];
  const examples: Example[] = [];
  for (const read of readers) {
    if (examples.length < MAX_RECORDED_EXAMPLES)
      examples.push(...read().slice(0, MAX_RECORDED_EXAMPLES - examples.length));
  }
  return examples;
}
