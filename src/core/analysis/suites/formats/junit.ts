import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { keyOf, type Reading, type Status, type TestResult, WHOLE_FILE } from '../report.js';

type Attributes = Readonly<Record<string, string | undefined>>;

interface Element {
  readonly $?: Attributes;
  readonly testsuites?: readonly Element[];
  readonly testsuite?: readonly Element[];
  readonly testcase?: readonly Element[];
  readonly failure?: readonly Element[];
  readonly error?: readonly Element[];
  readonly skipped?: readonly Element[];
}

const OPTIONS = {
  ignoreAttributes: false,
  attributeNamePrefix: '',
  attributesGroupName: '$',
  // Failure texts are not read, and decoding them would meet the parser's limit on entities.
  stopNodes: ['*.failure', '*.error', '*.skipped', '*.system-out', '*.system-err'],
  isArray: (_name: string, _path: unknown, _isLeaf: boolean, isAttribute: boolean): boolean => !isAttribute,
};

/** The runners whose reports mean something of their own. */
export type Writer = 'pytest' | 'bun';

/** JUnit XML as pytest, PHPUnit and most other runners write it. Without a file, a test's class stands in for it. */
export function parseJunit(xml: string, writer?: Writer): Reading {
  const root = rootOf(xml);
  if (!root) return { tests: [], stopped: 'the runner ended without writing its report' };
  const tests = writer === 'bun' ? bunTestsIn(root, []) : testsIn(root, '', writer);
  const hidesFailure = countsFailures(root) && tests.every(({ status }) => status === 'passed');
  return { tests, stopped: hidesFailure ? 'the report counts a failure, and names no test for it' : undefined };
}

function rootOf(xml: string): Element | undefined {
  try {
    return XMLValidator.validate(xml) === true ? new XMLParser(OPTIONS).parse(xml) : undefined;
  } catch {
    // The parser refuses some well-formed XML too, such as external entities.
    return undefined;
  }
}

function suitesIn({ testsuites = [], testsuite = [] }: Element): Element[] {
  return [...testsuites, ...testsuite];
}

function countsFailures(element: Element): boolean {
  const { failures, errors } = element.$ ?? {};
  return Number(failures) > 0 || Number(errors) > 0 || suitesIn(element).some(countsFailures);
}

const casesIn = ({ testcase = [] }: Element): Element[] => testcase.filter((testCase) => testCase.$?.name);

function testsIn(element: Element, outerFile: string, writer?: Writer): TestResult[] {
  const file = element.$?.file ?? outerFile;
  const results = casesIn(element).map((testCase) => resultOf(testCase, file));
  const inner = suitesIn(element).flatMap((suite) => testsIn(suite, file, writer));
  return [...withoutReruns(results, element, writer), ...inner];
}

/** Pytest and Gradle list every try at a test as a test of its own. */
function withoutReruns(results: readonly TestResult[], suite: Element, writer?: Writer): TestResult[] {
  const isPytest = writer === 'pytest' || suite.$?.name === 'pytest';
  // Pytest lists a failed try as if it had passed, but leaves it out of its count.
  const hidesTries = isPytest && Number(suite.$?.tests) < results.length;
  const namesClasses = casesIn(suite).every(({ $ }) => /^\w+(?:[.$]\w+)*$/.test($?.classname ?? '') && !$?.file);
  const merged: TestResult[] = [];
  const places = new Map<string, number>();
  for (const result of results) {
    const place = places.get(keyOf(result)) ?? merged.length;
    const earlier = merged[place];
    const hasFailed = earlier?.status === 'failed';
    if (earlier && (isPytest || (namesClasses && hasFailed))) {
      merged[place] = result.status === 'passed' && (hasFailed || hidesTries) ? { ...result, status: 'flaky' } : result;
    } else {
      places.set(keyOf(result), merged.push(result) - 1);
    }
  }
  return merged;
}

/** Bun has a suite for each file, and in it one for each group. */
function bunTestsIn(element: Element, groups: readonly string[]): TestResult[] {
  const results = casesIn(element).map((testCase): TestResult => {
    const { name = '', file = '', line } = testCase.$ ?? {};
    const isFile = name === '(unhandled error)' && line === undefined;
    return { file, name: isFile ? WHOLE_FILE : [...groups, name].join(' > '), status: statusOf(testCase) };
  });
  const inner = suitesIn(element).flatMap((suite) => {
    const { name = '', file = name } = suite.$ ?? {};
    return bunTestsIn(suite, name === file ? groups : [...groups, name]);
  });
  return [...results, ...inner];
}

function resultOf(testCase: Element, suiteFile: string): TestResult {
  const { name = '', classname = '', file: ownFile } = testCase.$ ?? {};
  // Pest appends `::name` to the path. For a test in a class it gives a title, `Sum (Tests\Unit\Sum)`, and no path.
  const file = (ownFile ?? suiteFile).replace(/^[^:/]* \([\w\\]+\)::.*|::.*/s, '');
  const status = statusOf(testCase);
  const [problem] = [...(testCase.error ?? []), ...(testCase.skipped ?? [])];
  if (problem?.$?.message?.startsWith('collection ')) return { file, name: WHOLE_FILE, status };
  if (!file)
    return { file: classname.replace(/^(?![^/]*\/).*/, (dotted) => dotted.replaceAll('.', '/')), name, status };
  // The module's part of the class name would only repeat the file.
  const stem = /([^/.]+)[^/]*$/.exec(file)?.[1] ?? '';
  const parts = classname.split('.');
  return { file, name: [...parts.slice(parts.lastIndexOf(stem) + 1), name].filter(Boolean).join(' > '), status };
}

function statusOf({ failure, error, skipped }: Element): Status {
  // PHPUnit 9 reports a test without assertions as an error, though it does not fail the run.
  if (error?.every((problem) => problem.$?.type?.includes('Risky'))) return 'skipped';
  if (failure || error) return 'failed';
  return skipped ? 'skipped' : 'passed';
}
