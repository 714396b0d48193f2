// Two trees with the same source differ only in what their changed test files do. So where one tree's results are
// known, only those files need to run on the other. The rest are left out of its tree, which suits any runner.

import { folderOf, resolveFrom, stemOf } from '../../base/paths.js';
import { roleOf } from '../paths/paths.js';
import type { TestResult } from './report.js';
import { filesOf, isPerTest, outcomesIn, type SuiteReport, WHOLE_FILE, withStatus } from './report.js';

export interface Selection {
  /** The changed test files, and those that depend on them. The tree may lack some. */
  readonly selected: ReadonlySet<string>;
  readonly leftOut: readonly string[];
}

export interface SelectionFacts {
  /** The paths in which the two trees differ, and any others that have to run. */
  readonly changed: readonly string[];
  /** The files that some run of the whole suite has reported tests in. */
  readonly testFiles: ReadonlySet<string>;
  /** All the code on the tests' side of the tree that is to run. */
  readonly texts: ReadonlyMap<string, string>;
  /** The test command and its scripts. */
  readonly scripts: string;
}

/** Each file gets a process or a realm of its own. For Go that is each package. */
const ISOLATING = ['jest or vitest', 'node:test', 'ava', 'go test', 'cargo test'];

const NO_ISOLATION = /no-isolate|isolat(?:e|ion)['"]?\s*[:= ]\s*['"]?(?:false|none)/;

/**
 * Whether no test file can change what the others find in memory. If one can, a new test may hide an old one's failure,
 * and no reading of the code rules that out. `settings` may turn a runner's isolation off.
 */
export function isolatesFiles(report: SuiteReport, settings: string): boolean {
  return isPerTest(report) && report.runners.every((name) => ISOLATING.includes(name)) && !NO_ISOLATION.test(settings);
}

/** Node's runner also reports the helpers that it finds, each as one test. */
export function testFilesIn(tests: readonly TestResult[]): Set<string> {
  return filesOf(tests.filter(({ name, status }) => name !== WHOLE_FILE || status !== 'passed'));
}

/** The files whose failures on the base would count as evidence. They may have had a cause that has passed since. */
export function filesTurnedGreen(onBase: SuiteReport, submitted: SuiteReport): string[] {
  const earlier = outcomesIn(onBase);
  const wasRed = (test: TestResult): boolean => ['failed', 'unreached'].includes(earlier(test));
  return [...filesOf(withStatus(submitted, 'passed').filter(wasRed))];
}

/** A fixture, a helper or a runner's config may bear on any test. */
export function maySelect(
  known: SuiteReport,
  { changed, testFiles }: Pick<SelectionFacts, 'changed' | 'testFiles'>,
): boolean {
  return isPerTest(known) && !known.stopped && changed.every((path) => roleOf(path) === 'test' && testFiles.has(path));
}

const withoutExtension = (path: string): string => path.replace(/\.(?:[cm]?[jt]sx?|py|php|rs)$/, '');
const NAMED_AS_TEST = /.(?:test|spec)|(?:test|spec)s?[^s]/i;

/** The last two parts, which an alias or a package's root leaves as they are. */
const endOf = (path: string): string => path.split('/').slice(-2).join('/');

/** How other code may name a test file. A name such as `parse` is the source's too, so there its folder counts as well. */
function namesOf(path: string): string[] {
  if (path.endsWith('.go')) return [folderOf(path)];
  const stem = stemOf(path);
  const module = withoutExtension(path);
  return [
    endOf(module),
    ...(module.endsWith('/index') ? [`${endOf(module.slice(0, -'index'.length - 1))}/`] : []),
    ...(NAMED_AS_TEST.test(stem) ? [stem] : []),
  ];
}

function pythonModulesIn(text: string): string[] {
  const imports = [...text.matchAll(/^\s*(?:from +([\w.]+) +)?import +(\([^)]*\)|.*)/gm)];
  return imports.flatMap(([, from = '', names = '']) => {
    const [, dots = '', name = ''] = /^(\.*)(.*)$/.exec(from) ?? [];
    const folder = `${'../'.repeat(Math.max(0, dots.length - 1))}${name.replaceAll('.', '/')}`;
    return [folder, ...(names.match(/[\w.]+/g) ?? []).map((each) => `${folder}/${each.replaceAll('.', '/')}`)];
  });
}

function mentionsIn(path: string, text: string): Set<string> {
  if (path.endsWith('.go')) return new Set([folderOf(path)]);
  const strings = [...text.matchAll(/["'`][#@~]?([\w./@-]+)["'`]/g)].map(([, string = '']) => withoutExtension(string));
  const paths = [...strings, ...(path.endsWith('.py') ? pythonModulesIn(text) : [])].flatMap((named) => [
    endOf(named),
    endOf(resolveFrom(folderOf(path), named).slice(0, -1)),
    `${endOf(resolveFrom(folderOf(path), named).slice(0, -1))}/`,
    named.slice(folderOf(named).length),
  ]);
  return new Set([...paths, ...(text.match(/\w+/g)?.filter((word) => NAMED_AS_TEST.test(word)) ?? [])]);
}

/** Undefined if a helper depends on a changed file. */
export function selectTests({ changed, testFiles, texts, scripts }: SelectionFacts): Selection | undefined {
  const mentions = new Map([...texts].map(([path, text]) => [path, mentionsIn(path, text)]));
  const selected = new Set(changed);
  // A set also visits what is added to it meanwhile.
  for (const path of selected) {
    const names = namesOf(path);
    for (const [other, found] of mentions) {
      if (names.some((name) => found.has(name))) selected.add(other);
    }
  }
  if ([...selected].some((path) => !testFiles.has(path) && !path.endsWith('.go'))) return undefined;

  const mayLeave = (path: string): boolean =>
    roleOf(path) === 'test' &&
    testFiles.has(path) &&
    !selected.has(path) &&
    !scripts.includes(path.slice(folderOf(path).length));
  const leftOut = new Map([...texts.keys()].filter(mayLeave).map((path) => [path, namesOf(path)]));
  const kept = new Set([...texts.keys()].filter((path) => !leftOut.has(path)));
  for (const path of kept) {
    for (const [other, names] of leftOut) {
      if (names.some((name) => mentions.get(path)?.has(name)) && leftOut.delete(other)) kept.add(other);
    }
  }
  return { selected, leftOut: [...leftOut.keys()] };
}

const WORTH_LEAVING_OUT = 1 / 3;

/** A selected run may need a control, so it pays only if it leaves out a good part of the files or of the tests. */
function isWorthSelecting({ leftOut }: Selection, known: SuiteReport): boolean {
  const left = new Set(leftOut);
  const tests = known.tests.filter(({ file }) => left.has(file));
  return (
    left.size >= filesOf(known.tests).size * WORTH_LEAVING_OUT || tests.length >= known.tests.length * WORTH_LEAVING_OUT
  );
}

/** Whether the selected files did in `partial` all that they do in the whole suite. */
export function agreesWith(partial: SuiteReport, whole: SuiteReport, { selected }: Selection): boolean {
  const outcome = outcomesIn(partial);
  return isPerTest(partial) && whole.tests.every((test) => !selected.has(test.file) || outcome(test) === test.status);
}

/** The whole suite's report: `partial` for what it ran, and `known` for the rest. */
export function composeReport(known: SuiteReport, { selected }: Selection, partial?: SuiteReport): SuiteReport {
  // The command failed before it came to any runner, so no file made a difference.
  if (partial && !isPerTest(partial)) return partial;
  const ran = filesOf(partial?.tests ?? []);
  const rest = { ...known, tests: known.tests.filter(({ file }) => !selected.has(file) && !ran.has(file)) };
  // Part of a suite may also fail for its coverage, which says nothing.
  const failing = [partial, rest].find((part) => part && (part.stopped || withStatus(part, 'failed').length > 0));
  return { ...(partial ?? known), exitCode: failing?.exitCode ?? 0, tests: [...(partial?.tests ?? []), ...rest.tests] };
}

type OtherRuns = readonly (SuiteReport | undefined)[];

/** Whether `run` came to its end, and fails only by tests that failed in one of the other runs too. */
export function failsAgainIn(others: OtherRuns, run: SuiteReport): boolean {
  const failed = withStatus(run, 'failed');
  const outcomes = others.flatMap((other) => (other ? outcomesIn(other) : []));
  const failsToo = outcomes.some((outcome) => failed.every((test) => outcome(test) === 'failed'));
  return !run.stopped && failed.length > 0 && failsToo;
}

/** Whether nothing that ran at the same time can be to blame for a failure in `run`. */
export function isUndisturbed(run: SuiteReport, others: OtherRuns): boolean {
  return (run.exitCode === 0 && !run.stopped) || failsAgainIn(others, run);
}

/** What is known when a selected run is planned. */
export interface Plan extends Selection {
  /** The report of the tree whose source the run has. */
  readonly known: SuiteReport;
  readonly onBase: SuiteReport | undefined;
  readonly submitted: SuiteReport;
}

/** The report that the selected files must agree with on the old source. Undefined if the whole suite should run. */
export function expectedOnOldSource(plan: Plan): SuiteReport | undefined {
  return isWorthSelecting(plan, plan.submitted) ? plan.submitted : undefined;
}

/** The same for the old tests on the new source, which must do as they did on the base. */
export function expectedOfOldTests(plan: Plan): SuiteReport | undefined {
  const { onBase } = plan;
  return onBase && isPerTest(onBase) && !onBase.stopped && isWorthSelecting(plan, plan.submitted) ? onBase : undefined;
}
