import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { type Reading, type TestResult, WHOLE_FILE } from '../report.js';

/** A line that our reporter writes. */
export const NodeTestEvent = z.object({
  type: z.enum(['test:enqueue', 'test:start', 'test:pass', 'test:fail']),
  name: z.string(),
  nesting: z.int(),
  file: z.string(),
  isSuite: z.boolean(),
  isSkipped: z.boolean(),
  onlySubtestsFailed: z.boolean(),
});
export type NodeTestEvent = z.infer<typeof NodeTestEvent>;

/** Node reports a file that declared no test, or died, as a test named by its path. */
const isFile = ({ nesting, name, file }: NodeTestEvent): boolean =>
  nesting === 0 && /\.\w+$/.test(name) && `/${file}`.endsWith(`/${name}`);

export function parseNodeTestEvents(text: string): Reading {
  const tests: TestResult[] = [];
  const ancestors: string[] = [];
  const waiting = new Map<string, number>();
  for (const event of text.split('\n').flatMap((line) => parseJson(NodeTestEvent, line) ?? [])) {
    const { type, file, nesting } = event;
    if (type === 'test:start') {
      ancestors.splice(nesting, ancestors.length, event.name);
      continue;
    }
    if (!isFile(event)) waiting.set(file, (waiting.get(file) ?? 0) + (type === 'test:enqueue' ? 1 : -1));
    if (type === 'test:enqueue') continue;
    if (event.isSuite && !event.isSkipped && (type === 'test:pass' || event.onlySubtestsFailed)) continue;
    const name = isFile(event) ? WHOLE_FILE : [...ancestors.slice(0, nesting), event.name].join(' > ');
    const result = type === 'test:pass' ? 'passed' : 'failed';
    tests.push({ file, name, status: event.isSkipped ? 'skipped' : result });
  }
  const hasFailure = (file: string): boolean => tests.some((test) => test.file === file && test.status === 'failed');
  const leftEarly = [...waiting].some(([file, count]) => count > 0 && !hasFailure(file));
  return { tests, stopped: leftEarly ? EXITED_EARLY : undefined };
}

export const EXITED_EARLY = 'a test process exited before its tests had run';

/** Node passes a file that exits with 0 while it loads, just as it passes a script of bare assertions. */
export function declaresTests(source: string): boolean {
  return /['"]node:test['"]/.test(source) && /^(?:await )?(?:test|it|describe|suite)\s*\(/m.test(source);
}
