// The order in which test commands are tried. Results are read test by test, so one plain run of the runner is best.
import { showCommand } from '../../base/text.js';
import { type ProjectFacts, pythonProgram, pythonRunner, type Stack } from '../../formats/stacks/stacks.js';
import { cargoScope } from '../../formats/stacks/workspaces.js';
import type { Candidate } from './candidates.js';
import { argvOfLine } from './shell.js';
import type { Use } from './tools.js';

const runnersOf = ({ uses }: Candidate): Use[] => uses.filter(({ role }) => role === 'test');

/** Flags that pick out a part of the suite, or that need another machine or toolchain. */
const NARROWS: Readonly<Record<string, RegExp>> = {
  python: / (?:-[km] (?!not )|--(?:codspeed|benchmark)|\S+\.py(?: |$|::))/,
  go: / -(?:run|bench|c|C|json|exec)(?:[ =]|$)/,
  rust: / (?:\+\S+|-p|-Z|--(?:package|manifest-path|target|release|no-default-features|no-run|doc|lib|bins?|tests?|bench(?:es)?|examples?|ignored))(?:[ =]|$)/,
  php: / --(?:group|filter)[ =]/,
};

function coversSuite(candidate: Candidate, language: string): boolean {
  const [runner, ...more] = runnersOf(candidate);
  if (runner === undefined) return candidate.name !== undefined;
  const doesMore = candidate.uses.some(({ role }) => role !== undefined && role !== 'test');
  const pinsVersion = / --python[ =]/.test(candidate.line);
  return more.length === 0 && !doesMore && !pinsVersion && !NARROWS[language]?.test(runner.words.join(' '));
}

const usual = (line: string): Candidate => ({ line, role: 'test', file: '', uses: [] });

/** Go's and cargo's own command, with the project's tags or features where it has any. */
function compilerCommands(own: readonly Candidate[], stack: Stack, facts: ProjectFacts): Candidate[] {
  const withFlags = own.flatMap((candidate) => {
    const words = runnersOf(candidate)[0]?.words ?? [];
    const flags = words
      .join(' ')
      .match(/(?<= )(?:-tags[ =][\w,.]+|-short|--all-features|--features[ =][\w,/-]+)(?= -| \.|$)/g);
    if (!flags || stack.test[0] === 'sh') return [];
    const line =
      stack.language === 'go' ? ['go test', ...flags, './...'] : ['cargo test', ...cargoScope(facts), ...flags];
    return [{ ...candidate, line: line.join(' ') }];
  });
  return [...withFlags, usual(showCommand(stack.test.filter((word) => word !== '--quiet')))];
}

function usualCommands({ language, test }: Stack, facts: ProjectFacts): string[] {
  if (language === 'php') return [showCommand(test)];
  if (language !== 'python') return [];
  const python = pythonProgram(facts);
  const runner = showCommand([...pythonRunner(facts), 'pytest']);
  const folders = ['tests', 'test'].filter((folder) => facts.hasFile(folder));
  return [
    ...(facts.hasFile('manage.py') && !facts.hasFile('conftest.py') ? [`${python} manage.py test`] : []),
    runner,
    `${python} -m pytest`,
    `${python} -m unittest`,
    ...folders.map((folder) => `${python} -m unittest discover -s ${folder}`),
  ];
}

/** vitest and react-scripts wait for changes unless they are told not to. */
function endingAtOnce(candidate: Candidate): Candidate {
  const { line, uses } = candidate;
  const waiting = uses.filter(
    ({ name = '', words }) =>
      /^(?:vitest|(?:react-scripts|craco) test)$/.test(name) &&
      !/ (?:(?:--)?run|--no-watch|--watch\w*=false)\b/.test(words.join(' ')),
  );
  if (waiting.length === 0) return candidate;
  const words = argvOfLine(line);
  const takesFlag =
    uses.length === 1 &&
    waiting[0]?.name === 'vitest' &&
    /^(?:(?:npm|pnpm|yarn|bun) (?:run )?[\w:-]+$|(?:pnpm )?vitest)/.test(line);
  return {
    ...candidate,
    line: takesFlag ? `${line}${words[0] === 'npm' ? ' --' : ''} --run` : `export CI=true && ${line}`,
  };
}

export function testCommands(all: readonly Candidate[], stack: Stack | undefined, facts: ProjectFacts): Candidate[] {
  const tests = all.filter(({ role }) => role === 'test').map(endingAtOnce);
  if (!stack) return tests;
  const { language } = stack;
  const isForeign = (one: Candidate): boolean =>
    runnersOf(one).length > 0
      ? runnersOf(one).every((use) => use.language && use.language !== language)
      : language !== 'node' && one.file === 'package.json';
  const native = tests.filter((one) => !isForeign(one));
  const foreign = tests.filter(isForeign);
  if (language === 'node') return [...native, ...foreign];
  const whole = native.filter((one) => coversSuite(one, language));
  if (language === 'go' || language === 'rust') return [...compilerCommands(whole, stack, facts), ...whole];
  // unittest runs few of a pytest suite's tests or none, so it is no stand-in for a pytest that cannot run.
  const usesPytest = whole.some((one) => /^py\.?test$/.test(runnersOf(one)[0]?.name ?? ''));
  const guesses = usualCommands(stack, facts).filter((line) => !usesPytest || !line.includes(' -m unittest'));
  return [...whole, ...guesses.map(usual), ...foreign];
}
