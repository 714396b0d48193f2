import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { type Reading, type Status, type TestResult, WHOLE_FILE } from '../report.js';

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

/** JUnit XML as pytest, PHPUnit and most other runners write it. Without a file, a test's class stands in for it. */
export function parseJunit(xml: string): Reading {
  const root = rootOf(xml);
  if (!root) return { tests: [], stopped: 'the runner ended without writing its report' };
  const tests = testsIn(root, '');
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

function testsIn(element: Element, outerFile: string): TestResult[] {
  const file = element.$?.file ?? outerFile;
  const suites = suitesIn(element);
  const cases = (element.testcase ?? []).filter((testCase) => testCase.$?.name);
  return [...cases.map((testCase) => resultOf(testCase, file)), ...suites.flatMap((suite) => testsIn(suite, file))];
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
