import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { disclosuresIn, kindName } from '../../../../src/core/reports/summary/caveats.js';
import { type ChangedFile, concernsIn } from '../../../../src/core/reports/summary/files.js';
import { plainText } from '../../../../src/core/reports/summary/inline.js';
import { BODY_CHARS, renderSummary } from '../../../../src/core/reports/summary/markdown.js';
import { pullRequestBody } from '../../../../src/core/reports/summary/pull-request.js';
import { summaryOf } from '../../../../src/core/reports/summary/summary.js';
import { asKnown, knownFailure } from '../../../../src/core/schema/values/base-failures.js';
import { dag, failed, given, type Story, type World } from '../../../support/story.js';
import { stories } from '../audit/stories.js';

const summaryIn = ({ state, entries }: Story, files: ChangedFile[] = []) =>
  summaryOf(state, disclosuresIn(entries), { files, touches: new Map() });

const file = (path: string, fields: Partial<ChangedFile> = {}): ChangedFile => ({
  status: 'modified',
  path,
  before: { type: 'file', id: '1' },
  after: { type: 'file', id: '2' },
  lines: { added: 1, removed: 1 },
  ...fields,
});

it.each(Object.entries(stories))('lists all that the audit discloses: %s', (_, make) => {
  const story = make();
  const { disclosures } = auditHistory(story.entries);
  const lines = renderSummary(summaryIn(story)).split('\n');
  const kinds = lines.flatMap((line) => /^- \*\*([a-z ]+)\*\*/.exec(line)?.[1] ?? []);
  expect(kinds.sort()).toEqual(disclosures.map(({ kind }) => kindName(kind)).sort());
  expect(lines.at(-1)).toContain(story.state.last.hash);
});

it('calls a run clean only if it is finished and nothing weakens its evidence', () => {
  const names = ['best of three', 'a waived finding', '--no-verify', 'an import'] as const;
  const parked = given(dag({ a: { tier: 'T4' } }), { kind: 'dag' }).settle();
  const standings = [...names.map((name) => stories[name]()), parked].map((run) => summaryIn(run).headline.standing);
  expect(standings).toEqual(['clean', 'caveats', 'caveats', 'caveats', 'unfinished']);
  expect(renderSummary(summaryIn(stories['a waived finding']()))).toContain('lint (1 waived)');
});

it('names a known failure once for all the tasks that landed over it, and never as a pass', () => {
  const red = asKnown(failed(), [knownFailure(['npm', 'test'], '"old"')]);
  const check: World['check'] = (gate) => (gate.kind !== 'test' ? undefined : gate.onBase ? red : failed());
  const run = given(dag({ a: [], b: [] }), { kind: 'dag', config: { knownFailures: true }, base: check });
  const body = renderSummary(summaryIn(run.settle({ check })));
  expect(body).toContain('Read 1 caveat first: known failure.');
  expect(body).toContain('- **known failure** in `a`, `b`: `npm test` already fails on the base');
  expect(body).toContain('The base was already red');
  expect(body).not.toMatch(/test (?:\(\d )?passed|tree passed/);
});

it('lists the rulings on a known failure once, and leaves out advice to the builder', () => {
  const red = asKnown(failed(), [knownFailure(['npm', 'test'], '"old"')]);
  const message = '"a; b" is gone; restore it, or list the file in the task\'s `changesTests`';
  const gone = { rule: 'test-removed', severity: 'suspect', file: 'a.test.js', message } as const;
  const check: World['check'] = (gate, { task }) => {
    if (gate.kind === 'anti-tamper' && task === 'b') return { ...failed(), findings: [gone] };
    return gate.kind !== 'test' ? undefined : gate.onBase ? red : failed();
  };
  const agent: World['agent'] = ({ role, task, doubts = 0 }) => {
    const rulings = Array.from({ length: doubts }, (_, n) => ({
      doubt: n + 1,
      justified: true,
      why: `as ${task} asks`,
    }));
    return role === 'examiner' ? { value: { verdict: 'accept', rulings } } : undefined;
  };
  const config = { agents: { default: { type: 'claude' } } };
  const run = given(dag({ a: [], b: ['a'] }), { kind: 'dag', config, base: check }).settle({ check, agent });
  expect(renderSummary(summaryIn(run)).match(/^- \*\*ruling.*/gm)).toEqual([
    '- **ruling** in `a`, `b`: the examiner let the work land over a known failure',
    '- **ruling** in `b`: a.test.js: "a; b" is gone. The examiner found that justified: as b asks',
  ]);
});

it("says a checklist's task once, without the sections that its prompt adds", () => {
  const tasks = dag({
    a: { title: 'Add it', prompt: 'Add it\n\n## Where this task stands in the list\n\n### Soon' },
    b: { title: 'Mend the…', prompt: 'Mend the rest' },
  });
  const body = renderSummary(summaryIn(given(tasks, { kind: 'dag' }).settle()));
  expect(body).toMatch(/^- `a` Add it \(\w+\)\n- `b` Mend the rest \(\w+\)$/m);
});

it('puts changed tests, CI, dependencies and odd files first, and not new tests', () => {
  const files = [
    file('src/a.js'),
    file('test/new.test.js', { status: 'added', before: undefined }),
    file('notes.txt', { status: 'renamed', from: 'tests/test_old.py' }),
    file('.github/workflows/ci.yml'),
    file('api/go.sum'),
    file('run.sh', { after: { type: 'executable', id: '1' } }),
    file('logo.png', { lines: undefined }),
  ];
  expect(concernsIn(files).map(({ name, paths }) => `${name}: ${paths}`)).toEqual([
    'Existing tests changed: notes.txt',
    'CI and hooks: .github/workflows/ci.yml',
    'Dependencies: api/go.sum',
    'Modes, links and binaries: run.sh,logo.png',
  ]);
});

it.each([
  '<img src=x> </details> <!-- hide',
  '**bold** _it_ ~~no~~ [a](b) ![c](d) &amp; \\* a|b',
  'thanks @octocat, fixes #12 and GH-3, see https://x.example or www.x.example :tada: $x$',
  'a ` b `` c`d`@e ``` \\`@f',
  'one\n\n# two\n- three',
])('keeps text as text: %s', (text) => {
  const [inline] = new MarkdownIt({ html: true, linkify: true }).parseInline(plainText(text), {});
  const parts = inline?.children ?? [];
  const bare = (words: string) => words.replace(/[\s`]/g, '');
  expect(parts.filter(({ type }) => type !== 'text' && type !== 'code_inline')).toEqual([]);
  expect(bare(parts.map(({ content }) => content).join(''))).toBe(bare(text));
  expect(parts.filter(({ type, content }) => type === 'text' && /[@$]|#\d|GH-|:\/\/|:\w+:/.test(content))).toEqual([]);
});

it("fits GitHub's limit, giving up files and tasks before any waiver", () => {
  const small = summaryIn(stories['a waived finding'](), [file('a')]);
  const many = <T>(count: number, [first]: readonly T[], fields: (n: number) => object) =>
    Array.from({ length: count }, (_, n) => ({ ...first, ...fields(n) }) as T);
  const large = (waivers: number) => ({
    ...small,
    disclosures: many(waivers, small.disclosures, (n) => ({ text: `waiver-${n} ${'<'.repeat(999)}` })),
    tasks: many(1000, small.tasks, (n) => ({ id: `t${n}`, asked: 'word '.repeat(200) })),
    files: many(5000, small.files, (n) => ({ path: `${'deep/'.repeat(30)}${n}` })),
  });
  expect(renderSummary(large(300)).match(/waiver-\d+/g)).toHaveLength(300);
  for (const waivers of [1, 300, 5000]) {
    const body = pullRequestBody(large(waivers), 'mine '.repeat(2000));
    expect([body.length <= BODY_CHARS, body.includes(small.head.hash)]).toEqual([true, true]);
  }
});
