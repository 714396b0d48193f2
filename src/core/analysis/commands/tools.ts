// What a program does to a project, by its name and arguments.
import type { Language } from '../../schema/values/toolchain.js';
import type { Words } from './shell.js';

export type Role = 'build' | 'test' | 'lint' | 'format' | 'types';

interface Tool {
  /** Matches the start of the command. What it matches is the tool's name. */
  readonly starts: RegExp;
  readonly role: Role;
  readonly language?: Language;
  /** It rewrites files unless it has one of these flags. The first is the one to add. */
  readonly reportsWith?: readonly string[];
}

const tool = (names: string, role: Role, language?: Language, reportsWith?: string[]): Tool => ({
  starts: new RegExp(`^(?:${names})(?= |$)`),
  role,
  language,
  reportsWith,
});

const TOOLS: readonly Tool[] = [
  tool('vitest(?! (?:bench|typecheck))|jest|_?mocha|ava|tape?|uvu|borp|jasmine|qunit|lab', 'test', 'node'),
  tool('(?:node|tsx)(?= .*--test(?: |$))|(?:bun|deno|react-scripts|craco) test', 'test', 'node'),
  tool('pytest|py\\.test|unittest|nose2|trial|stestr run|(?:manage\\.py|django(?:-admin)?) test', 'test', 'python'),
  tool('(?:go|richgo) test|gotestsum|ginkgo', 'test', 'go'),
  tool('cargo (?:test|nextest run)', 'test', 'rust'),
  tool('phpunit|simple-phpunit|pest|paratest|artisan test|phpspec run', 'test', 'php'),
  tool('ctest|bats', 'test'),
  tool('tsc(?= .*--noEmit)|vue-tsc(?= .*--noEmit)|tsd|tstyche|svelte-check|type-coverage|flow check', 'types', 'node'),
  tool('mypy|(?:based)?pyright|ty check|pyrefly check', 'types', 'python'),
  tool('phpstan|psalm', 'types', 'php'),
  tool('eslint|oxlint|xo|(?:semi|ts-)?standard|jshint|tslint|stylelint|biome (?:check|lint|ci)', 'lint', 'node'),
  tool('(?:next|deno) lint|markdownlint(?:-cli2)?|knip', 'lint', 'node'),
  tool('ruff(?! format)(?: check)?|flake8|pylint|pycodestyle|pyflakes', 'lint', 'python'),
  tool('go vet|golangci-lint run|staticcheck|revive', 'lint', 'go'),
  tool('cargo clippy', 'lint', 'rust'),
  tool('phpcs|parallel-lint', 'lint', 'php'),
  tool('shellcheck', 'lint'),
  tool('prettier|biome format|dprint check', 'format', 'node'),
  tool('oxfmt|deno fmt', 'format', 'node', ['--check', '--list-different']),
  tool('black|ruff format', 'format', 'python', ['--check', '--diff']),
  tool('isort', 'format', 'python', ['--check-only', '--check', '-c', '--diff']),
  tool('cargo fmt', 'format', 'rust', ['--check']),
  tool('gofmt|gofumpt|goimports', 'format', 'go'),
  tool('pint', 'format', 'php', ['--test']),
  tool('php-cs-fixer (?:fix|check)', 'format', 'php', ['--dry-run', 'check']),
  tool('tsc|vue-tsc|tsup|tsdown|unbuild|rollup|esbuild|webpack|babel|(?:vite|next) build', 'build', 'node'),
  tool('go build', 'build', 'go'),
  tool('cargo build', 'build', 'rust'),
];

const FIX_FLAG = /^--(?:fix(?:-only)?|write|apply(?:-unsafe)?|unsafe(?:-fixes)?|in-place)(?:=true)?$/;
const UPDATE_FLAG = /^(?:-u|--?update|--update-?snapshots?|--test-update-snapshots|--snapshot-update)$/i;
const WATCH_FLAG = /^--(?:watch(?:-?all)?(?:=true)?|looponfail|ui)$/i;

const HARMS: readonly (readonly [harm: string, command: RegExp])[] = [
  [
    'rewrites files',
    /^(?:go fmt|go fix|cargo fix|dprint fmt|phpcbf|pre-commit|prek|lint-staged|go mod tidy(?! -diff))\b/,
  ],
  ['never ends', /^(?:nodemon|chokidar|onchange|watchexec|ptw|\S+ (?:watch|serve|dev)(?: |$))|^go test .*-fuzz\b/],
  ['publishes', /^(?:\S+ (?:\S+ )?(?:publish|release|upload)(?: |$)|git (?:push|tag|commit)|npm version)/],
  ['publishes', /^(?:semantic-release|release-it|np|bumpp|goreleaser|gh|gh-pages|codecov|coveralls|goveralls)(?: |$)/],
  ['deploys', /^(?:\S+ (?:\S+ )?deploy|kubectl|helm|terraform|pulumi|ansible\S*|aws|gcloud|az|vercel|ssh|scp)(?: |$)/],
  ['builds environments of its own', /^(?:tox|nox)(?: |$)/],
  ['depends on what a registry says today', /^(?:\S+ (?:audit|outdated)|pip-audit|govulncheck)(?: |$)/],
  ['needs containers', /^(?:docker|docker-compose|podman)(?: |$)/],
  [
    'changes the machine',
    /^(?:sudo|apt(?:-get)?|brew|curl|wget|rustup|(?:go|cargo|pip3?|pipx|uv tool) (?:install|get))(?: |$)/,
  ],
  ['changes the machine', /^(?:npm|pnpm|yarn) .*(?:-g|--global|global)(?: |$)/],
];

/** These only prepare or print. */
const INCIDENTAL =
  /^(?:echo|printf|true|:|exit|set|export|cd|test|\[\[?|rm|rimraf|shx|del(?:-cli)?|mkdir|cp|cat|tee|grep|go clean|coverage|uv sync)$/;

export interface Use {
  readonly words: Words;
  /** Of a tool that we know. */
  readonly name?: string;
  readonly role?: Role;
  readonly language?: Language;
  /** Why it must never be a gate. */
  readonly harm?: string;
}

function isFixFlag(word: string, role: Role | undefined): boolean {
  return FIX_FLAG.test(word) || (role === 'format' && word === '-w') || (role === 'test' && UPDATE_FLAG.test(word));
}

function isWatchFlag(word: string, name: string | undefined): boolean {
  return WATCH_FLAG.test(word) || (word === '-w' && /^(?:tsc|rollup|mocha|ava|vitest|webpack|babel)$/.test(name ?? ''));
}

/** `words` begin with the program's bare name. */
export function useOf(words: Words): Use {
  const line = words.join(' ').replace(/^cargo \+\S+/, 'cargo');
  const known = TOOLS.find(({ starts }) => starts.test(line));
  const name = known?.starts.exec(line)?.[0];
  const use = { words, name, role: known?.role, language: known?.language };
  const isSilentFixer = known?.reportsWith?.every((flag) => !words.includes(flag));
  if (isSilentFixer || words.some((word) => isFixFlag(word, use.role))) return { ...use, harm: 'rewrites files' };
  if (words.some((word) => isWatchFlag(word, name))) return { ...use, harm: 'never ends' };
  if (isIncidental(use) || (known && !/^(?:go test|vitest (?:watch|dev))/.test(line))) return use;
  return { ...use, harm: HARMS.find(([, command]) => command.test(line))?.[0] };
}

export function isIncidental({ words, role }: Use): boolean {
  return !role && (INCIDENTAL.test(words[0] ?? '') || INCIDENTAL.test(words.slice(0, 2).join(' ')));
}

/** The same call of a known tool, in the form that reports and ends. `typed` are its words with any wrapper. */
export function reportingForm(typed: Words, { name, role, words }: Use): string[] {
  const kept = typed.filter((word) => !isFixFlag(word, role) && !isWatchFlag(word, name));
  const flags =
    name === 'prettier'
      ? ['--check', '-c', '-l', '--list-different']
      : TOOLS.find(({ starts }) => starts.test(words.join(' ')))?.reportsWith;
  const [flag] = flags ?? [];
  if (flag === undefined || flags?.some((one) => kept.includes(one))) return kept;
  const end = kept.includes('--') ? kept.indexOf('--') : kept.length;
  return [...kept.slice(0, end), flag, ...kept.slice(end)];
}

const NAMES: readonly (readonly [Role, RegExp])[] = [
  [
    'types',
    /^(?:(?:check|test|lint)[:_-])?(?:types?|type[:_-]?check|tsc|typescript|typing|mypy|pyright|phpstan|psalm)(?:[:_-](?:check|js|ts))?$/,
  ],
  ['format', /^(?:(?:check|test|lint)[:_-])?(?:format|fmt|prettier|style)(?:[:_-]check)?$/],
  ['lint', /^(?:(?:check|test|ci)[:_-])?(?:lint|eslint|vet|clippy)(?:[:_-](?:check|ci))?$/],
  ['test', /^(?:tests?|specs?|unit|unit[_-]?tests?|(?:ci:)?tests?(?:[:_-](?:unit|ci|run|spec|only))?|tests-only)$/],
  ['build', /^(?:build|compile)$/],
];

/** What a recipe is for, if its name says so. */
export function roleOfName(name: string): Role | undefined {
  return NAMES.find(([, names]) => names.test(name))?.[0];
}
