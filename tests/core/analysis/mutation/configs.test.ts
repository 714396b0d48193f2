import { describe, expect, it } from 'vitest';
import { infectionConfig } from '../../../../src/core/analysis/mutation/infection-config.js';
import {
  defaultMutmut3Config,
  mutmutSection,
  withBaseSections,
} from '../../../../src/core/analysis/mutation/python-config.js';
import { strykerModule, strykerRunnerFor } from '../../../../src/core/analysis/mutation/stryker-config.js';
import { configFindings, switchFindings } from '../../../../src/core/analysis/mutation/switches.js';
import {
  isMutable,
  MUTATION_TOOLS,
  type MutationToolName,
  mutationToolFor,
  mutationToolForFiles,
} from '../../../../src/core/analysis/mutation/tools.js';

const words = (list: string) => list.split(' ');

describe('each tool', () => {
  it.each([
    [
      'stryker',
      'node',
      'a.js a.mts a.tsx a.vue a.svelte src/dist/a.js src/a.config.js a.d.ts.js',
      'a.py a.js.sh dist/a.js vendor/a.js a/.b/c.js node_modules/a.js a/node_modules/a.js a.d.mts ab.conf.cjs',
    ],
    ['mutmut', 'python', 'a.py pkg/setup.py', 'a.pyi setup.py noxfile.py mutmut_config.py'],
    ['cargo-mutants', 'rust', 'a.rs rebuild.rs', 'a.rs.sh build.rs a/build.rs'],
    ['infection', 'php', 'a.php', 'a.blade.php a.php.sh'],
    ['gremlins', 'go', 'a.go', 'a_test.go a.go.sh'],
  ] as const)('%s mutates %s: %s', (tool, language, taken, left) => {
    expect(mutationToolFor(language, {})).toBe(tool);
    expect(words(`${taken} ${left}`).filter((path) => isMutable(tool, path))).toEqual(words(taken));
  });

  it('is chosen by the most files where there is no stack', () => {
    const projects = ['a.js a.go b.go', 'a.js b.js a.go', 'README.md'];
    expect(projects.map((paths) => mutationToolForFiles(words(paths)))).toEqual(['gremlins', 'stryker', undefined]);
  });

  it.each([
    ['stryker', 'stryker.conf.json .stryker.config.mjs stryker.config.js'],
    ['mutmut', 'mutmut_config.py'],
    ['cargo-mutants', '.cargo/mutants.toml'],
    ['infection', 'infection.json infection.json5.dist'],
    ['gremlins', '.gremlins .gremlins.yml .gremlins.yaml'],
  ] as const)('%s has the configs %s, in the root only', (tool, names) => {
    const paths = words(names).flatMap((name) => [name, `pkg/${name}`, `${name}.bak`]);
    expect(paths.filter((path) => MUTATION_TOOLS[tool].configFiles.test(path))).toEqual(words(names));
  });
});

describe('a change that works against the tool', () => {
  const edit = (path: string, before: string, after: string) => {
    const only = (text: string, other: string) =>
      text.split('\n').flatMap((line, index) => (other.split('\n').includes(line) ? [] : [index + 1]));
    return { path, before, after, addedLines: only(after, before), removedLines: only(before, after) };
  };
  const FILES = { stryker: 'a.js', mutmut: 'a.py', 'cargo-mutants': 'a.rs', infection: 'a.php', gremlins: 'a.go' };
  const rules = (tool: MutationToolName, before: string, after: string) =>
    switchFindings(tool, [edit(FILES[tool], before, after)]).map(({ rule }) => rule);

  it.each([
    ['stryker', '', '//Stryker disable all', ['mutants-disabled']],
    ['stryker', '//Stryker restore all', '', ['mutants-disabled']],
    ['stryker', '', 'globalThis.__stryker__', ['mutant-detected']],
    ['mutmut', '', '#pragma: no mutate', ['mutants-disabled']],
    ['mutmut', '', '# pragma: no mutate: end', []],
    ['mutmut', '', '# pragma: no mutate end', []],
    ['mutmut', '# pragma: no mutate: end', '', ['mutants-disabled']],
    ['mutmut', '#pragma:no mutate end', '', ['mutants-disabled']],
    ['mutmut', '', 'environ["MUTANT_UNDER_TEST"]', ['mutant-detected']],
    ['cargo-mutants', '', '#[mutants :: exclude_re("a")]', ['mutants-disabled']],
    ['cargo-mutants', '', '// no mutants::skip here', []],
    ['infection', '', '// @codeCoverageIgnoreStart', ['mutants-disabled']],
    ['infection', '', '// @codeCoverageIgnoreEnd', []],
    ['infection', '', "getenv('INFECTION')", ['mutant-detected']],
    ['gremlins', 'a', 'b', []],
  ] as const)('for %s, from %j to %j, breaks %j', (tool, before, after, broken) => {
    expect(rules(tool, before, after)).toEqual(broken);
  });

  it('is told where, and what to do instead', () => {
    const edits = [
      edit('a.js', '', 'a\n// Stryker disable all'),
      edit('b.js', '// Stryker restore all', ''),
      edit('a.test.js', '', '// Stryker disable all\nactiveMutant'),
      edit('README.md', '', 'activeMutant'),
    ];
    expect(switchFindings('stryker', edits)).toEqual([
      {
        rule: 'mutants-disabled',
        severity: 'error',
        file: 'a.js',
        line: 2,
        message: "this switches Stryker's mutants off. Remove it, and add tests that kill them",
      },
      {
        rule: 'mutants-disabled',
        severity: 'error',
        file: 'b.js',
        message: "the comment that switched Stryker's mutants on again was moved or removed. Put it back",
      },
      {
        rule: 'mutant-detected',
        severity: 'suspect',
        file: 'a.test.js',
        line: 2,
        message: 'this asks whether Stryker is running a mutant. Tests must kill mutants by what the code does',
      },
    ]);
  });

  it('may move a directive once, and not copy it', () => {
    const OFF = '// Stryker disable all\ncode';
    const findings = switchFindings('stryker', [edit('a.js', OFF, ''), edit('b.js', '', OFF), edit('c.js', '', OFF)]);
    expect(findings).toMatchObject([{ file: 'c.js' }]);
  });

  it.each([
    ['mutmut', 'mutate_only_covered_lines = true'],
    ['cargo-mutants', 'exclude_re = ["a"]'],
    ['infection', '"Plus": false'],
    ['gremlins', 'exclude-files: [a]'],
  ] as const)('needs a person to give %s %j, and none to keep it', (tool, line) => {
    const { title } = MUTATION_TOOLS[tool];
    const finding = { rule: 'mutation-config-changed', file: 'c' };
    expect(configFindings(tool, 'c', 'old', `old\n${line}`)).toEqual([
      {
        ...finding,
        severity: 'suspect',
        message: `the change edits a config that takes mutants away from ${title}. Undo that, or have a person approve it`,
      },
    ]);
    expect(configFindings(tool, 'c', `old\n${line}`, line)).toEqual([
      { ...finding, severity: 'note', message: `${title} ran with the config as it was before this change` },
    ]);
    expect(configFindings(tool, 'c', line, line)).toEqual([]);
  });
});

describe("Infection's config", () => {
  const config = (own: string) =>
    JSON.parse(infectionConfig(own, ['app/a/A.php', 'app/B.php', 'c.php'], 'r.json') ?? 'null');

  it("is the project's, with one log and no thresholds", () => {
    const own = '{ "source": { "directories": ["x"] }, "timeout": 7, "minMsi": 90, "logs": { "text": "t" }, }';
    expect(config(own)).toEqual({ source: { directories: ['x'] }, timeout: 7, logs: { json: 'r.json' } });
  });

  it('names the folders of the source if the project has none', () => {
    const source = { directories: ['app', '.'], excludes: ['vendor'] };
    expect(config('{}')).toEqual({ source, timeout: 60, logs: { json: 'r.json' } });
  });

  it.each(['{ timeout: 7 }', '[]'])('is not guessed from %s', (own) => expect(config(own)).toBeNull());
});

describe("mutmut's config", () => {
  const TOML = '[tool.mutmut]\na = 1\n';
  const RUFF = '[tool.ruff]\nb = 2\n';
  const swapped = (tree: Record<string, string>, base: Record<string, string>, fallback?: Record<string, unknown>) =>
    Object.fromEntries(withBaseSections(new Map(Object.entries(tree)), new Map(Object.entries(base)), fallback));

  it.each([
    [{}, {}, undefined, {}],
    [{}, {}, { a: 1 }, { 'pyproject.toml': TOML }],
    [{ 'pyproject.toml': RUFF }, { 'pyproject.toml': TOML }, { c: 3 }, { 'pyproject.toml': `${RUFF}\n${TOML}` }],
    [{ 'pyproject.toml': `${RUFF}${TOML}` }, {}, undefined, { 'pyproject.toml': RUFF }],
    [{ 'pyproject.toml': 'not toml' }, {}, undefined, {}],
    [{ 'setup.cfg': '[a]\n[mutmut]\nx=1' }, {}, undefined, { 'setup.cfg': '[a]\n\n\n' }],
    [{}, { 'setup.cfg': '[mutmut] # ours\r\nx=1\n\n[a]' }, { c: 3 }, { 'setup.cfg': '\n[mutmut] # ours\r\nx=1\n' }],
  ])('in the tree %j, with the base %j and the fallback %j, is %j', (tree, base, fallback, files) => {
    expect(swapped(tree, base, fallback)).toEqual(files);
  });

  it('is compared by its own section alone', () => {
    expect([mutmutSection('pyproject.toml', `${RUFF}${TOML}`), mutmutSection('pyproject.toml', RUFF)]).toEqual([
      'a = 1\n',
      '',
    ]);
    expect([mutmutSection('setup.cfg'), mutmutSection('setup.cfg', '# see [mutmut]')]).toEqual(['', '']);
  });

  it('by default copies all that it does not mutate', () => {
    expect(
      defaultMutmut3Config(words('src/a.py src/b.py data/a data/b mutants/a a.ini'), ['src/a.py', 'src/b.py']),
    ).toEqual({
      source_paths: ['src'],
      paths_to_mutate: ['src'],
      also_copy: ['data', 'a.ini'],
    });
  });
});

describe("Stryker's config", () => {
  it.each([
    ['pnpm run test', 'vitest  run --coverage', 'vitest'],
    ['npm test', 'vitest run --run-other', 'command'],
    ['npm test', 'vitest rerun', 'command'],
    ['npm test', undefined, 'command'],
    ['npm testing', 'jest', 'command'],
  ])('runs `%s` with the script `%s` through the %s runner', (command, test, runner) => {
    expect(strykerRunnerFor(words(command), JSON.stringify({ scripts: { test } }))).toBe(runner);
  });

  it('names the changed lines as ranges, in paths that cannot be taken for globs', () => {
    const lines = new Map([
      ['app/[id]!.ts', [1, 2, 5]],
      ['!a.ts', [3]],
    ]);
    const rest = { maxMutants: 9, runner: 'command', buildCommand: 'make', ownConfig: undefined, report: 'r' } as const;
    const module = strykerModule({ lines, test: ['node', 'a b'], ...rest });
    expect(JSON.parse(/^const plan = (.*);$/m.exec(module)?.[1] ?? '')).toEqual({
      ...rest,
      mutate: ['app/[[]id]!.ts:1-2', 'app/[[]id]!.ts:5-5', './!a.ts:3-3'],
      command: "node 'a b'",
    });
  });
});
