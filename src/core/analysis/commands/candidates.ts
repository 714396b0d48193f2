// The commands that could be a project's gates, the likeliest first. None of them rewrites, watches or publishes.

import { showCommand } from '../../base/text.js';
import { type ProjectFacts, packageManager } from '../../formats/stacks/stacks.js';
import { inEveryPackage } from '../../formats/stacks/workspaces.js';
import { adaptLine } from './adapt.js';
import { ciMentions, type Mention, otherMentions } from './mentions.js';
import { commandsIn, standsAlone, stepsOf } from './shell.js';
import { isIncidental, type Role, reportingForm, roleOfName, type Use } from './tools.js';
import { openUnfolder, type Unfolder } from './unfold.js';

export interface Candidate {
  readonly line: string;
  readonly role: Role;
  /** The file that it was found in. */
  readonly file: string;
  /** Of the recipe that it runs. */
  readonly name?: string;
  /** It is one step of what the project runs. */
  readonly isPart?: boolean;
  /** The programs that do its work. */
  readonly uses: readonly Use[];
}

interface Reader extends Unfolder {
  readonly facts: ProjectFacts;
}

const PROJECT_SCRIPTS = ['scripts', 'script', 'bin'].flatMap((folder) =>
  ['test', 'lint', 'check'].flatMap((name) => [`${folder}/${name}`, `${folder}/${name}.sh`]),
);
const IS_CHECKER: readonly (Role | undefined)[] = ['lint', 'format', 'types'];
const NEEDS_BROWSER = /^(?:karma|playwright|cypress|wdio|airtap|testcafe)$/;
const DEEPEST = 6;

/** The step's own recipe, if it runs one. Arguments and workspace flags do not change what that is for. */
function nameOf(reader: Reader, line: string): string | undefined {
  const [[program = '', ...rest] = []] = commandsIn(line);
  if (PROJECT_SCRIPTS.includes(program.replace(/^\.\//, ''))) return program.replace(/^.*\/|\.sh$/g, '');
  const all = [...reader.recipes, ...reader.memberRecipes];
  return reader.isRunner([program, ...rest]) ? rest.find((word) => all.some(({ name }) => name === word)) : undefined;
}

function roleOf(name: string | undefined, uses: readonly Use[]): Role | undefined {
  const named = name === undefined ? undefined : roleOfName(name);
  const roles = uses.map(({ role }) => role);
  if (named === 'build' || named === 'types') return named;
  if (roles.includes('test')) return 'test';
  // An unknown program may write files, unless its name says that it only checks.
  if (roles.includes(undefined) && name !== 'check')
    return named === 'format' && !/check|test|lint/.test(name ?? '') ? undefined : named;
  if (named === 'test') return named;
  if (roles.every((role) => role === 'build')) {
    if (/^(?:check|test|lint|type)/.test(name ?? '')) return 'types';
    return name === undefined || name.startsWith('build') ? 'build' : undefined;
  }
  return (['lint', 'types', 'format'] as const).find((role) => roles.includes(role));
}

const workOf = (reader: Reader, line: string): Use[] =>
  reader.usesOf(line).filter((use) => use.harm || !isIncidental(use));

function candidate(reader: Reader, { line, file }: Mention, fallback?: Role): Candidate[] {
  const uses = workOf(reader, line);
  const name = nameOf(reader, line);
  const role = fallback ?? roleOf(name, uses);
  // On its own, `gofmt -l` or `prettier .` only prints, and exits with 0.
  const cannotFail = !name && /^(?:gofmt|gofumpt|goimports)$/.test(uses[0]?.name ?? '');
  return role && uses.length > 0 && !cannotFail && !uses.some(({ harm }) => harm)
    ? [{ line, role, file, name, uses }]
    : [];
}

/** The steps of the recipes that a line runs, if each can be run on its own. */
function partsOf(reader: Reader, line: string): string[] {
  const [words = []] = commandsIn(line);
  const called = reader.calledBy(words);
  if (called.length > 1) return called.map(({ call }) => call);
  const steps = stepsOf(called[0]?.body ?? '');
  const movesOn = steps.some((step) => /^(?:cd|export|source|\.) /.test(step));
  return movesOn ? [] : steps.filter((step) => standsAlone(step) || workOf(reader, step).length > 0);
}

/** A direct call of a known tool, in the form that only reports. */
function mended(reader: Reader, line: string): string {
  const [use, ...more] = workOf(reader, line);
  const [words = []] = commandsIn(line);
  if (!use?.harm || !use.role || more.length > 0 || nameOf(reader, line) || !standsAlone(line)) return line;
  const variables = /^(?:\w+=\S* +)*/.exec(line)?.[0] ?? '';
  return variables + showCommand(reportingForm(words, use));
}

/**
 * The line without its linters, browser tests and harmful steps. Verification runs the suite on trees that mix new
 * tests with old source, where a type error or a lint error before the tests would hide their results.
 */
function testSteps(reader: Reader, line: string, depth = 0): string[] | undefined {
  const uses = workOf(reader, line);
  const isApart = ({ role, harm, words }: Use): boolean =>
    harm !== undefined || IS_CHECKER.includes(role) || NEEDS_BROWSER.test(words[0] ?? '');
  const role = roleOf(nameOf(reader, line), uses);
  if (depth > 0 && role !== 'test' && (IS_CHECKER.includes(role) || uses.some(isApart))) return [];
  if (!uses.some(isApart)) return standsAlone(line) ? [line] : undefined;
  const parts = depth < DEEPEST ? partsOf(reader, line) : [];
  if (parts.length === 0) return mended(reader, line) === line ? undefined : [mended(reader, line)];
  const steps = parts.map((part) => testSteps(reader, part, depth + 1));
  return steps.includes(undefined) ? undefined : steps.flatMap((some) => some ?? []);
}

/** The line itself, and then its parts, for when it does too much or does not work. */
function candidatesOf(reader: Reader, mention: Mention, depth = 0): Candidate[] {
  const { line, file } = mention;
  if (!standsAlone(line)) return [];
  const whole = candidate(reader, { line: mended(reader, line), file });
  const name = nameOf(reader, line);
  const role = roleOf(name, workOf(reader, line));
  const tests = role === 'test' ? testSteps(reader, line)?.join(' && ') : undefined;
  const alone = tests && tests !== line ? candidate(reader, { line: tests, file }, 'test') : [];
  const parts = (depth < DEEPEST ? partsOf(reader, line) : []).flatMap((part) =>
    candidatesOf(reader, { line: part, file }, depth + 1),
  );
  // A compiler that a checker runs is there to check types.
  const asPart = (one: Candidate): Candidate => ({
    ...one,
    isPart: true,
    role: IS_CHECKER.includes(role) && one.role === 'build' ? 'types' : one.role,
  });
  return [...alone.map((one) => ({ ...one, name })), ...whole, ...parts.map(asPart)];
}

/** For a script that only the members of a workspace have. */
function memberMentions({ facts, recipes, memberRecipes }: Reader): Mention[] {
  const names = new Set(memberRecipes.filter(({ kind }) => kind === 'package').map(({ name }) => name));
  return [...names]
    .filter((name) => roleOfName(name) && !recipes.some((own) => own.kind === 'package' && own.name === name))
    .flatMap((name) => {
      const argv = inEveryPackage(facts, packageManager(facts), name);
      return argv ? [{ line: showCommand(argv), file: "the workspace's packages" }] : [];
    });
}

export function findCandidates(facts: ProjectFacts): Candidate[] {
  const reader = { ...openUnfolder(facts), facts };
  const recipes = reader.recipes.map(({ name, call, file }) => ({ name, line: call, file }));
  const members = memberMentions(reader);
  const isPlain = ({ line }: Mention): boolean => /^(?:test|lint|build)$/.test(nameOf(reader, line) ?? '');
  const named = [...recipes.filter(({ name }) => roleOfName(name)), ...members];
  const mentions = [
    ...named.filter(isPlain),
    ...ciMentions(facts),
    ...named.filter((mention) => !isPlain(mention)),
    ...recipes.filter(({ name }) => name === 'check'),
    ...PROJECT_SCRIPTS.filter((path) => facts.hasFile(path)).map((file) => ({ line: file, file })),
    ...otherMentions(facts),
  ];
  const all = mentions.flatMap((mention) => candidatesOf(reader, mention));
  const wholesFirst = all.toSorted((a, b) => Number(a.isPart ?? false) - Number(b.isPart ?? false));
  const adapted = wholesFirst.map((one) => ({ ...one, line: adaptLine(one.line, reader, facts) }));
  return adapted.filter(({ line }, place) => adapted.findIndex((other) => other.line === line) === place);
}
