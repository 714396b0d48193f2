import { XMLParser } from 'fast-xml-parser';
import * as z from 'zod';
import { describeDiff } from './diff.js';
import type { MutantStatus, NamedMutant } from './mutant.js';

const Problem = z.object({ message: z.string(), '#text': z.string().default('') });
const Case = z.object({
  name: z.string().regex(/^Mutant #\d+$/),
  file: z.string(),
  line: z.coerce.number().int().min(1),
  failure: Problem.optional(),
  error: Problem.optional(),
});
type Case = z.infer<typeof Case>;
const Report = z.object({
  testsuites: z.object({ testsuite: z.object({ tests: z.coerce.number(), testcase: z.array(Case).default([]) }) }),
});

/**
 * Reads `mutmut junitxml`. It shows killed, skipped and untested mutants alike as passing cases, so a kill counts only
 * if `mutmut result-ids` names it too.
 */
export function readMutmut2Report(xml: string, ids: { killed: string; skipped: string }): NamedMutant[] | undefined {
  const suite = parseXml(xml)?.testsuites.testsuite;
  if (!suite || suite.tests !== suite.testcase.length) return undefined;
  const named = (list: string, status: MutantStatus): [string, MutantStatus][] =>
    list.split(/\s+/).map((id) => [id, status]);
  const passing = new Map([...named(ids.killed, 'killed'), ...named(ids.skipped, 'ignored')]);
  return suite.testcase.map((entry) => {
    const name = entry.name.slice('Mutant #'.length);
    const change = describeDiff(entry.failure?.['#text'] ?? '');
    return { name, file: entry.file, line: entry.line, change, status: statusOf(entry, passing.get(name)) };
  });
}

function statusOf({ failure, error }: Case, ifPassing: MutantStatus = 'untested'): MutantStatus {
  if (failure) return failure.message === 'bad_survived' ? 'survived' : 'untested';
  if (error) return ['bad_timeout', 'ok_suspicious'].includes(error.message) ? 'killed' : 'untested';
  return ifPassing;
}

function parseXml(xml: string): z.infer<typeof Report> | undefined {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    isArray: (tag) => tag === 'testcase',
  });
  try {
    return Report.parse(parser.parse(xml, true));
  } catch {
    return undefined;
  }
}
