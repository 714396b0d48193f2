// Commands that a project runs without naming them: in CI, in tox and nox, and as pre-commit hooks.
import { showCommand } from '../../base/text.js';
import type { ProjectFacts } from '../../formats/stacks/stacks.js';
import { entriesOf, itemsOf, parseIni, textsOf, tomlAt, valueAt, yamlAt } from './files.js';
import { stepsOf } from './shell.js';

export interface Mention {
  readonly line: string;
  readonly file: string;
}

const ACTIONS: readonly (readonly [uses: RegExp, line: (inputs: unknown) => string])[] = [
  [/^golangci\/golangci-lint-action/, () => 'golangci-lint run'],
  [/^dominikh\/staticcheck-action/, () => 'staticcheck ./...'],
  [/\/ruff-action/, (inputs) => `ruff ${textsOf(valueAt(inputs, 'args'))[0] ?? 'check'}`],
  [/^psf\/black/, () => 'black --check .'],
  [
    /^actions-rs\/cargo/,
    (inputs) => ['cargo', ...['command', 'args'].flatMap((key) => textsOf(valueAt(inputs, key)))].join(' '),
  ],
];

/** A release or a nightly job is not what a change must pass. */
function checksChanges(workflow: unknown): boolean {
  const on = valueAt(workflow, 'on');
  const events = [...textsOf(on), ...entriesOf(on).map(([event]) => event)];
  const isTagPush = valueAt(on, 'push', 'tags') !== undefined && valueAt(on, 'push', 'branches') === undefined;
  return events.some(
    (event) => /^(?:pull_request|merge_group|workflow_call)$/.test(event) || (event === 'push' && !isTagPush),
  );
}

/** The steps up to the first `cd`: those after it are another folder's. */
function stepsAtTop(script: string): string[] {
  const steps = stepsOf(script);
  const leaves = steps.findIndex((step) => /^(?:cd|pushd) /.test(step));
  return leaves < 0 ? steps : steps.slice(0, leaves);
}

function githubSteps(workflow: unknown): string[] {
  const isElsewhere = (folder: unknown): boolean => textsOf(folder).some((path) => !/^\.\/?$|\$/.test(path));
  const counts = (part: unknown): boolean =>
    valueAt(part, 'continue-on-error') !== true &&
    valueAt(part, 'environment') === undefined &&
    !isElsewhere(valueAt(part, 'working-directory') ?? valueAt(part, 'defaults', 'run', 'working-directory'));
  if (!checksChanges(workflow) || !counts(workflow)) return [];
  const jobs = entriesOf(valueAt(workflow, 'jobs')).map(([, job]) => job);
  const steps = jobs.filter(counts).flatMap((job) => itemsOf(valueAt(job, 'steps')).filter(counts));
  return steps.flatMap((step) => {
    const action = ACTIONS.find(([uses]) => uses.test(String(valueAt(step, 'uses'))));
    return action ? [action[1](valueAt(step, 'with'))] : textsOf(valueAt(step, 'run')).flatMap(stepsAtTop);
  });
}

function gitlabSteps(pipeline: unknown): string[] {
  const isOptional = (job: unknown): boolean =>
    valueAt(job, 'allow_failure') === true || valueAt(job, 'when') === 'manual' || !!valueAt(job, 'environment');
  const jobs = entriesOf(pipeline).filter(([, job]) => !isOptional(job));
  return jobs.flatMap(([, job]) => stepsAtTop(textsOf(valueAt(job, 'script')).join('\n')));
}

export function ciMentions(facts: ProjectFacts): Mention[] {
  const workflows = ['yml', 'yaml'].flatMap((end) => facts.filesNamed?.(`.github/workflows/*.${end}`) ?? []);
  return [
    ...workflows
      .filter((file) => file.startsWith('.github/'))
      .flatMap((file) => githubSteps(yamlAt(facts, file)).map((line) => ({ line, file }))),
    ...gitlabSteps(yamlAt(facts, '.gitlab-ci.yml')).map((line) => ({ line, file: '.gitlab-ci.yml' })),
  ];
}

/** As it runs with no arguments, in the project's folder. A line that keeps a `{name}` needs tox itself. */
function withoutTox(line: string): string {
  return line
    .replace(/^\s*[\w!,{}.-]+: +/, '')
    .replace(/\{posargs:?([^{}]*)\}|\[\]/g, '$1')
    .replace(/\{(?:toxinidir|tox_root)\}(?:\{\/\}|\/)|\{env_?bin_?dir\}\//g, '')
    .replace(/\{(?:toxinidir|tox_root)\}/g, '.')
    .replace(/\{env_?python\}/g, 'python')
    .trim();
}

/** tox is not itself a gate: it would build an environment for each Python, on every run of the suite. */
function toxMentions(facts: ProjectFacts): Mention[] {
  const inIni = (file: string, text: string): Mention[] =>
    Object.entries(parseIni(text))
      .filter(([section]) => section.startsWith('testenv'))
      .flatMap(([, { commands = '' }]) => stepsOf(commands).map((line) => ({ line, file })));
  const inToml = (file: string, tox: unknown): Mention[] =>
    [valueAt(tox, 'env_run_base'), ...entriesOf(valueAt(tox, 'env')).map(([, env]) => env)]
      .flatMap((env) => itemsOf(valueAt(env, 'commands')))
      .map((words) => itemsOf(words).flatMap((word) => textsOf(valueAt(word, 'default') ?? word)))
      .map((words) => ({
        line: words.map((word) => (word.includes('{') ? word : showCommand([word]))).join(' '),
        file,
      }));
  const inPyproject = valueAt(tomlAt(facts, 'pyproject.toml'), 'tool', 'tox');
  return [
    ...['tox.ini', 'setup.cfg'].flatMap((file) => inIni(file, facts.readFile?.(file) ?? '')),
    ...inIni('pyproject.toml', textsOf(valueAt(inPyproject, 'legacy_tox_ini')).join('')),
    ...inToml('tox.toml', tomlAt(facts, 'tox.toml')),
    ...inToml('pyproject.toml', inPyproject),
  ]
    .map(({ line, file }) => ({ line: withoutTox(line), file }))
    .filter(({ line }) => !/[{}]/.test(line));
}

/** Only calls whose arguments are all written out. */
function noxMentions(facts: ProjectFacts): Mention[] {
  const file = 'noxfile.py';
  const calls = (facts.readFile?.(file) ?? '').matchAll(
    /\.run\(((?:\s*(?:"[^"]*"|'[^']*'|\*session\.posargs),?)+)\s*\)/g,
  );
  return [...calls].map(([, args = '']) => ({
    line: showCommand([...args.matchAll(/(["'])(.*?)\1/g)].map(([, , word = '']) => word)),
    file,
  }));
}

const HOOKS: ReadonlyMap<string, string> = new Map([
  ['ruff', 'ruff check'],
  ['ruff-check', 'ruff check'],
  ['ruff-format', 'ruff format'],
  ['black', 'black'],
  ['isort', 'isort'],
  ['flake8', 'flake8'],
  ['mypy', 'mypy'],
]);

/** pre-commit is not itself a gate: its hooks rewrite files. */
function hookMentions(facts: ProjectFacts): Mention[] {
  const file = '.pre-commit-config.yaml';
  const hooks = itemsOf(valueAt(yamlAt(facts, file), 'repos')).flatMap((repo) => itemsOf(valueAt(repo, 'hooks')));
  return hooks.flatMap((hook) => {
    const program = textsOf(valueAt(hook, 'entry'))[0] ?? HOOKS.get(String(valueAt(hook, 'id')));
    if (program === undefined || textsOf(valueAt(hook, 'stages')).join() === 'manual') return [];
    const folder = /^\^?(\w[\w/-]*?)\/?(?:\.\*)?$/.exec(String(valueAt(hook, 'files') ?? ''))?.[1];
    const files = valueAt(hook, 'pass_filenames') === false ? [] : [folder && facts.hasFile(folder) ? folder : '.'];
    return [{ line: `${program} ${showCommand([...textsOf(valueAt(hook, 'args')), ...files])}`.trim(), file }];
  });
}

/** A tool's own settings show that the project uses it, though nothing says how it is run. */
const SETTINGS: readonly (readonly [files: string, holds: RegExp, line: string])[] = [
  ['pyproject.toml', /^\[tool\.ruff\.lint\b|^\[tool\.ruff\][^[]*^(?:lint\.|select\b|extend-select\b)/m, 'ruff check .'],
  ['ruff.toml .ruff.toml', /^\[lint\b|^(?:lint\.|select\b|extend-select\b)/m, 'ruff check .'],
  ['.flake8 setup.cfg tox.ini', /^\[flake8\]/m, 'flake8'],
  ['pyproject.toml mypy.ini setup.cfg', /^\[(?:tool\.)?mypy\][^[]*^(?:files|packages)\b/m, 'mypy'],
  ['.golangci.yml .golangci.yaml .golangci.toml', /./, 'golangci-lint run'],
  ['clippy.toml .clippy.toml', /./, 'cargo clippy'],
  ['Cargo.toml', /^\[(?:workspace\.)?lints\.clippy\]/m, 'cargo clippy'],
  ['phpstan.neon phpstan.neon.dist phpstan.dist.neon', /./, 'phpstan analyse'],
  ['composer.json', /"laravel\/pint"/, 'pint --test'],
];

export function otherMentions(facts: ProjectFacts): Mention[] {
  const settings = SETTINGS.flatMap(([files, holds, line]) =>
    files.split(' ').flatMap((file) => (holds.test(facts.readFile?.(file) ?? '') ? [{ line, file }] : [])),
  );
  return [...toxMentions(facts), ...noxMentions(facts), ...hookMentions(facts), ...settings];
}
