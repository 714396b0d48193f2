import { isJavaScript, mayRunUnittest, packageFolderOf } from './file-commands.js';
import { scriptsIn } from './scripts.js';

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

/** Commands that start the runner, the one most like the project's first. Each is narrowed to the file as it starts. */
export interface RunnerCalls {
  readonly commands: string[][];
  readonly folder: string;
}

/** The first step of the scripts that starts the runner, if it can run by itself. */
function stepOf(named: RegExp, scripts: string): string | undefined {
  const steps = scripts.split(/\n|&&|\|\|?|;/).map((step) => step.trim().replace(/^[@-]|^\w*sh -\w*c /, ''));
  return steps.find((step) => named.test(step) && !/[$`<>]/.test(step));
}

/** With the variables that the step sets, without which a test could fail for the wrong reason. */
function withVariables(argv: string[], step = ''): string[] {
  const [start = ''] = /^(?:(?:cross-)?env +|\w+=(?:"[^"]*"|'[^']*'|\S*) +)*/.exec(step) ?? [];
  const variables = start.match(/\w+=(?:"[^"]*"|'[^']*'|\S*)/g)?.map((pair) => pair.replace(/=(["'])(.*)\1$/, '=$2'));
  return variables ? ['env', ...variables, ...argv] : argv;
}

const NODE_TEST = /\b(node|tsx)\b[^\n&|;]*\s--test\b/;
const LOADERS = /(?<=\s)(?:(?:--import|--loader|--require|-r)[ =][^\s'"]+|--experimental-(?!test-)[\w-]+)/g;

/** With the options that teach Node to load the project's files. */
function nodeTestCall(scripts: string): string[] {
  const line = scripts.split(/[\n&|;]/).find((part) => NODE_TEST.test(part)) ?? '';
  const loaders = (line.match(LOADERS) ?? []).flatMap((option) => option.split(' '));
  return [NODE_TEST.exec(line)?.[1] ?? 'node', ...loaders, '--test'];
}

function javaScriptCall({ path, text }: TestFile, { files, scripts, read }: Project): RunnerCalls | undefined {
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
  if (!runner) return undefined;
  const step = stepOf(runner.named, `${scriptsIn(manifest).test ?? ''}\n${scripts}`);
  const bare = withVariables(runner.argv, step);
  // Bun cannot be narrowed as it starts.
  const isStepUsable = step !== undefined && runner.imported !== 'bun:test';
  return { commands: isStepUsable ? [['sh', '-c', step], bare] : [bare], folder };
}

function pythonCall({ path, text }: TestFile, { files, scripts }: Project): RunnerCalls | undefined {
  const folder = packageFolderOf(path, files, ['pyproject.toml', 'setup.py', 'setup.cfg']);
  const manager = /\b(?:uv|poetry|pdm|pipenv|hatch) run\b/.exec(scripts)?.[0].split(' ');
  const call = (argv: string[], named: RegExp): RunnerCalls => ({
    commands: [withVariables([...(manager ?? []), ...argv], stepOf(named, scripts))],
    folder,
  });
  if (/\bpytest\b/.test(scripts)) return call(['pytest'], /\bpytest\b/);
  if (!mayRunUnittest(scripts) || !/\bunittest\b|TestCase\b/.test(text)) return undefined;
  return call(['python3', '-m', 'unittest'], /\bunittest\b/);
}

/** How to start the project's runner for this kind of file without its scripts. Nothing if it uses none that we know. */
export function runnerCalls(file: TestFile, project: Project): RunnerCalls | undefined {
  const { path } = file;
  const has = (manifest: string): boolean =>
    project.files.includes(packageFolderOf(path, project.files, [manifest]) + manifest);
  const call = (argv: string[], folder = ''): RunnerCalls => ({
    commands: [withVariables(argv, stepOf(new RegExp(`\\b${argv.join(' ')}\\b`), project.scripts))],
    folder,
  });
  if (isJavaScript(path)) return javaScriptCall(file, project);
  if (path.endsWith('.py')) return pythonCall(file, project);
  if (path.endsWith('.go') && has('go.mod')) return call(['go', 'test']);
  if (path.endsWith('.rs') && has('Cargo.toml')) return call(['cargo', 'test']);
  const [php] = /\b(?:pest|phpunit|paratest|artisan test)\b/.exec(project.scripts) ?? [];
  if (!path.endsWith('.php') || !php) return undefined;
  return call([php === 'pest' ? php : 'phpunit'], packageFolderOf(path, project.files, ['composer.json']));
}
