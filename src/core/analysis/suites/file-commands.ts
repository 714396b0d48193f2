import { folderOf } from '../../base/paths.js';
import { roleOf } from '../paths/paths.js';

export const isJavaScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

/** Whether the build step may be what turns this test file into something that runs. */
export const mayNeedBuild = (path: string): boolean => !/\.(?:[cm]?js|py|go|rs|php)$/.test(path);

export function mayRunUnittest(scripts: string): boolean {
  return (
    /\bunittest\b/.test(scripts) ||
    (/\b(?:python[\d.]*|coverage)\b|\.py\b/.test(scripts) && !/\bpytest\b/.test(scripts))
  );
}

/** The nearest folder above the file that has one of these manifests, or else the project's. */
export function packageFolderOf(path: string, files: readonly string[], manifests: readonly string[]): string {
  const folder = folderOf(path);
  if (folder === '' || manifests.some((name) => files.includes(folder + name))) return folder;
  return packageFolderOf(folder.slice(0, -1), files, manifests);
}

interface Project {
  readonly files: readonly string[];
  /** All that the test command may run. */
  readonly scripts: string;
  read(path: string): string;
}

interface TestFile {
  readonly path: string;
  readonly text: string;
}

/** A runner's own command. It is narrowed to the one file as it starts, like any other. */
export interface RunnerCall {
  readonly argv: string[];
  readonly folder: string;
}

const NODE_TEST = /\b(node|tsx)\b[^\n&|;]*\s--test\b/;
const LOADERS = /(?<=\s)(?:(?:--import|--loader|--require|-r)[ =][^\s'"]+|--experimental-(?!test-)[\w-]+)/g;

/** With the options that teach Node to load the project's files. */
function nodeTestCall(scripts: string): string[] {
  const line = scripts.split(/[\n&|;]/).find((part) => NODE_TEST.test(part)) ?? '';
  const loaders = (line.match(LOADERS) ?? []).flatMap((option) => option.split(' '));
  return [NODE_TEST.exec(line)?.[1] ?? 'node', ...loaders, '--test'];
}

function javaScriptCall({ path, text }: TestFile, { files, scripts, read }: Project): RunnerCall | undefined {
  const folder = packageFolderOf(path, files, ['package.json']);
  const fromFolder = `./${path.slice(folder.length)}`;
  const runners = [
    { imported: 'node:test', named: NODE_TEST, argv: nodeTestCall(scripts) },
    { imported: 'vitest', named: /\bvitest\b/, argv: ['vitest', 'run'] },
    { imported: '@jest/globals', named: /\bjest\b/, argv: ['jest'] },
    { imported: 'mocha', named: /\b_?mocha\b/, argv: ['mocha'] },
    { imported: 'ava', named: /\bava\b/, argv: ['ava'] },
    { imported: 'bun:test', named: /\bbun test\b/, argv: ['bun', 'test', fromFolder] },
  ];
  const manifest = read(`${folder}package.json`);
  const imports = (name: string): boolean => new RegExp(`(?:from|require\\() *['"]${name}['"]`).test(text);
  const used = runners.filter(({ named }) => named.test(scripts));
  // A test file of node:test also runs as a plain script.
  const isScript = imports('node:test') && used.length === 0 && /\b(?:node|tsx)\b/.test(scripts);
  const runner =
    used.find(({ imported }) => imports(imported)) ??
    used.find(({ named }) => named.test(manifest)) ??
    (isScript ? runners[0] : used[0]);
  return runner && { argv: runner.argv, folder };
}

function pythonCall({ path, text }: TestFile, { files, scripts }: Project): RunnerCall | undefined {
  const folder = packageFolderOf(path, files, ['pyproject.toml', 'setup.py', 'setup.cfg']);
  const manager = /\b(?:uv|poetry|pdm|pipenv|hatch) run\b/.exec(scripts)?.[0].split(' ');
  if (/\bpytest\b/.test(scripts)) return { argv: [...(manager ?? []), 'pytest'], folder };
  if (!mayRunUnittest(scripts) || !/\bunittest\b|TestCase\b/.test(text)) return undefined;
  return { argv: [...(manager ?? []), 'python3', '-m', 'unittest'], folder };
}

/** How to start the project's runner for this kind of file without its scripts. Nothing if it uses none that we know. */
export function runnerCall(file: TestFile, project: Project): RunnerCall | undefined {
  const { path } = file;
  const has = (manifest: string): boolean =>
    project.files.includes(packageFolderOf(path, project.files, [manifest]) + manifest);
  if (isJavaScript(path)) return javaScriptCall(file, project);
  if (path.endsWith('.py')) return pythonCall(file, project);
  if (path.endsWith('.go') && has('go.mod')) return { argv: ['go', 'test'], folder: '' };
  if (path.endsWith('.rs') && has('Cargo.toml')) return { argv: ['cargo', 'test'], folder: '' };
  const [php] = /\b(?:pest|phpunit|paratest|artisan test)\b/.exec(project.scripts) ?? [];
  if (!path.endsWith('.php') || !php) return undefined;
  return { argv: [php === 'pest' ? php : 'phpunit'], folder: packageFolderOf(path, project.files, ['composer.json']) };
}

/** Where tests are plain scripts, as in `node test.js`: the same program and flags, with this file. */
export function scriptCall(path: string, command: string): string[] | undefined {
  const extension = /\.\w+$/.exec(path)?.[0];
  const isAlike = (word: string): boolean =>
    roleOf(word) === 'test' && (isJavaScript(path) ? isJavaScript(word) : word.endsWith(extension ?? '\0'));
  for (const step of command.replace(/^\w*sh -\w*c /, '').split(/[\n&|;]+/)) {
    const words = step.trim().replace(/^[@-]/, '').split(/\s+/);
    const before = words.slice(0, Math.max(0, words.findIndex(isAlike)));
    const isPlain = before.every((word) => /^[\w./=@:-]+$/.test(word)) && !/^(?:for|do|if|then)$/.test(before[0] ?? '');
    if (before.length > 0 && isPlain) return [...(before[0]?.includes('=') ? ['env'] : []), ...before, `./${path}`];
  }
  return undefined;
}

/** How long one proposed file may take, which is well under what a whole suite may. Rust first compiles its tests' crates. */
export function secondsFor(path: string, gateSeconds: number): number {
  return Math.ceil(Math.max(gateSeconds / (path.endsWith('.rs') ? 2 : 5), Math.min(gateSeconds / 2, 30)));
}
