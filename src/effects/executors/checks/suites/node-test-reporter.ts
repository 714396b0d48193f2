// A reporter for `node --test`, bundled as a program of its own. The folder for its reports is in its URL, so that
// several runs under one command each write a file, and the tests' environment does not name it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestEvent } from 'node:test/reporters';
import { fileURLToPath } from 'node:url';
import type { NodeTestEvent } from '../../../../core/analysis/suites/formats/node-test.js';

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const folder = new URL(import.meta.url).searchParams.get('folder') ?? '';
  const path = join(folder, `node-test-${process.pid}.jsonl`);
  appendFileSync(path, '');
  for await (const event of events) {
    const line = lineFor(event);
    if (line) appendFileSync(path, `${JSON.stringify(line)}\n`);
  }
  yield '';
}

function lineFor({ type, data }: TestEvent): NodeTestEvent | undefined {
  if (type !== 'test:enqueue' && type !== 'test:start' && type !== 'test:pass' && type !== 'test:fail')
    return undefined;
  const { name, nesting, file = '' } = data;
  const ending = type === 'test:pass' || type === 'test:fail' ? data : undefined;
  const error = type === 'test:fail' ? data.details.error : {};
  return {
    type,
    name,
    nesting,
    file: file.startsWith('file:') ? fileURLToPath(file) : file,
    isSuite: ending?.details.type === 'suite',
    isSkipped: [ending?.skip, ending?.todo].some((flag) => flag !== undefined && flag !== false),
    onlySubtestsFailed: 'failureType' in error && error.failureType === 'subtestsFailed',
  };
}
