import { describe, expect, it } from 'vitest';
import { parseContract } from '../../../../src/core/formats/contract.js';
import { jsonSchemaOf } from '../../../../src/core/lifecycle/pending/prompt.js';
import { ANSWERS as SCHEMAS } from '../../../../src/core/schema/values/forge-answers.js';
import type { Toolchain } from '../../../../src/core/schema/values/toolchain.js';
import { SCOPE_FILES, scopeFolder } from '../../../../src/core/workflows/forge/folder.js';
import { scaffold, slugOf } from '../../../../src/core/workflows/forge/scaffold.js';
import type { Story } from '../../../support/story.js';
import { steady } from '../../reports/steady.js';
import { asked, promptOf } from '../world.js';
import { ANSWERS, unitsWith } from './answers.js';
import { forged, forgeRun, world } from './world.js';

const folderOf = (run: Story) =>
  steady(run, [...scopeFolder(run.state)].map(([name, text]) => `==> ${name}\n${text}`).join('\n'));

const THOROUGH = {
  grill: {
    ...ANSWERS.grill,
    outOfScope: ['A farewell', 'A\nsong'],
    questions: [...ANSWERS.grill.questions, { question: 'Loudly?', assumption: 'No.' }],
  },
  research: { findings: '\nThere is no code yet.\n', constraints: ['Plain text'], risks: ['Encodings'] },
  prototype: { needed: true, reason: 'Accents were in doubt.', findings: ['They work'] },
  prd: {
    ...ANSWERS.prd,
    assertions: [...ANSWERS.prd.assertions, { title: 'it ends\n### VAL-666: more', check: 'count the lines' }],
    mustNotBreak: ['VAL-777: the farewell'],
  },
  issues: unitsWith(
    { prompt: ' Write hello.txt.\n', fulfills: ['VAL-001', 'VAL-002'], addsTests: true },
    {
      id: 'tidy',
      title: 'Tidy',
      prompt: 'Say "key": `x`.',
      proof: ['quiet', 'loud'],
      dependsOn: ['greet'],
      fulfills: [],
      changesTests: ['old.js'],
      markers: ['legal'],
    },
  ),
  review: { defects: ['The prompt is vague'] },
};

it('writes a document for each step, a contract and a plan', async () => {
  const run = forged(world(THOROUGH), {}, ['French.']);
  expect([...scopeFolder(run.state).keys()]).toEqual(SCOPE_FILES);
  await expect(folderOf(run)).toMatchFileSnapshot('snapshots/folder.txt');
});

it('states no assertion for what must not break', () => {
  const contract = scopeFolder(forged(world(THOROUGH)).state).get('validation-contract.md') ?? '';
  expect(contract).toContain('the farewell');
  expect(parseContract(contract, 'contract')).toMatchObject([{ id: 'VAL-001' }, { id: 'VAL-002' }]);
});

it('shows the review what each unit may do', () => {
  const review = asked(forged(world(THOROUGH)), 'forge').find(({ name }) => name === 'review');
  expect(promptOf(review)).toMatch(/may rewrite these tests: old\.js.*must approve it first: legal/s);
});

it('writes only as far as the steps have got', () => {
  expect([...scopeFolder(forgeRun().settle(world()).state).keys()]).toEqual(['SCOPE.md']);
});

it('gives each step its duty and the documents before it', async () => {
  const prompts = asked(forged(world({ review: { defects: ['vague', 'long'] } }), {}, ['French.']), 'forge').map(
    promptOf,
  );
  // Each document is shown where it first appears.
  const seen = new Set<string>();
  const once = (document: string, name: string) =>
    seen.has(document) ? `## ${name} …` : seen.add(document) && document;
  const text = prompts
    .slice(0, -1)
    .join('\n\n=====\n\n')
    .replace(/## (\w+\.md)\n\n(`+)\n.*?\n\2(?!`)/gs, once);
  await expect(`${text}\n`).toMatchFileSnapshot('snapshots/prompts.txt');
});

it('tells the agent what each part of its answer is for', async () => {
  const lines = Object.entries(SCHEMAS).map(([step, schema]) => `${step}: ${JSON.stringify(jsonSchemaOf(schema))}\n`);
  await expect(lines.join('')).toMatchFileSnapshot('snapshots/schemas.txt');
});

describe('a scaffold', () => {
  const TOOLCHAIN: Toolchain = { build: ['make'], test: ['make', 'test'], lint: [['make', 'lint']] };
  const answerTo = (step: string, toolchain: Toolchain, files: string[]) =>
    JSON.stringify(scaffold('Export notes', toolchain, files).find((answered) => answered.step === step));

  it('says what it is in every file, and claims only what the list of files shows', async () => {
    const toolchain = { ...TOOLCHAIN, stack: 'node', language: 'node' as const };
    const files = ['package.json', 'src/the/notes.js', 'src/the.js', 'checks/old.spec.mjs'];
    const answers = scaffold("Export the notes; it's $(urgent)", toolchain, files);
    await expect(folderOf(forgeRun({}, { offline: true }).do('scaffoldForge', { answers }))).toMatchFileSnapshot(
      'snapshots/scaffold.txt',
    );
  });

  it('says when it found nothing', () => {
    expect(answerTo('research', TOOLCHAIN, ['a'])).toContain(
      '- Stack: none; the config names its gates\\n- 1 file, under: a\\n- Tests: none\\n- Paths that share a word with the request: none"',
    );
  });

  const OTHERS = [
    'tests/helpers.rb',
    'tests/a.test.js.d/x.rb',
    'tests/latest_a.py',
    'tests/x_test.go.d/a.rb',
    'tests/ATest.php.d/a.rb',
  ].map((path) => `other/${path}`);

  it.each([
    ['node', [], 'test/export-notes.test.js'],
    ['node', ['src/a/b.test.ts'], 'src/a/export-notes.test.ts'],
    ['node', ['export-notes.test.js', 'export-notes-2.test.js'], 'export-notes-3.test.js'],
    ['python', [], 'tests/test_export_notes.py'],
    ['python', ['test_sums.py'], 'test_export_notes.py'],
    ['python', ['pkg/tests/test_sums.py'], 'pkg/tests/test_export_notes.py'],
    ['go', [], 'export_notes_test.go'],
    ['go', ['testdata/a_test.go', 'pkg/a_test.go'], 'pkg/export_notes_test.go'],
    ['rust', ['src/tests.rs'], 'tests/export_notes.rs'],
    ['php', [], 'tests/ExportNotesTest.php'],
    ['php', ['tests/Unit/ATest.php'], 'tests/Unit/ExportNotesTest.php'],
  ] as const)("puts a %s test beside %j, and not beside another language's", (language, files, path) => {
    expect(answerTo('issues', { ...TOOLCHAIN, language }, [...OTHERS, ...files])).toContain(
      `"test -s ${path} && make test"`,
    );
  });

  it('asks for a shell script where it knows no language', () => {
    expect(answerTo('issues', TOOLCHAIN, [])).toContain(
      '"test -s tests/export-notes.sh && bash tests/export-notes.sh"',
    );
  });

  it.each([
    ['Añadir el menú, v2!', 'anadir-el-menu-v2'],
    ['one two three four five six', 'one-two-three-four-five'],
    [`${'x'.repeat(39)} more`, 'x'.repeat(39)],
    ['日本語', 'work'],
  ])('names %j %s', (prompt, slug) => {
    expect(slugOf(prompt)).toBe(slug);
  });
});
