import { XMLBuilder } from 'fast-xml-parser';
import { printable } from '../../base/text.js';
import type { State } from '../../state/model/state.js';
import { lastChecksOf } from '../../state/selectors/evidence.js';
import { type Standing, standings } from '../../state/selectors/standing.js';
import { whyTask } from '../why/task.js';

/** XML 1.0 has no way to write these, not even escaped. */
const asXmlText = (text: string): string => printable(text).replace(/[\ufffe\uffff\p{Surrogate}]/gu, '\ufffd');

function secondsOf(state: State, { task }: Standing): number {
  const checking = lastChecksOf(state, task).reduce((sum, { durationMs }) => sum + durationMs, 0);
  return ((task.durationMs ?? 0) + checking) / 1000;
}

/** Only a DONE with evidence is a pass. What is unfinished, or was only imported, is skipped. */
function caseOf(state: State, standing: Standing): Record<string, unknown> {
  const { task, status } = standing;
  const why = whyTask(state, task).map(asXmlText);
  const about = {
    '@name': asXmlText(task.definition.id),
    '@classname': asXmlText(state.scope.title),
    '@time': secondsOf(state, standing).toFixed(3),
  };
  const message = { '@message': why[0] };
  if (status === 'FAILED' || task.approval?.kind === 'escalation') {
    const type = asXmlText(task.verdict?.failure?.check ?? status);
    return { ...about, failure: { ...message, '@type': type, '#text': why.join('\n') } };
  }
  const skipped = status === 'DONE' && task.landed ? {} : { skipped: message };
  return { ...about, ...skipped, 'system-out': why.join('\n') };
}

/** A run that failed at one of its stages must not look green just because its tasks are. */
function runCase({ outcome, halt, scope }: State): Record<string, unknown>[] {
  const reason = outcome?.status === 'DONE' ? undefined : (outcome?.reason ?? halt?.message);
  if (reason === undefined) return [];
  const failure = { '@message': asXmlText(reason), '@type': outcome?.status ?? 'HALTED' };
  return [{ '@name': '(run)', '@classname': asXmlText(scope.title), '@time': '0.000', failure }];
}

export function junitXml(state: State): string {
  const ofTasks = standings(state).map((standing) => caseOf(state, standing));
  const testcase = ofTasks.some((one) => one.failure) ? ofTasks : [...ofTasks, ...runCase(state)];
  const totals = {
    '@name': asXmlText(state.scope.title),
    '@tests': testcase.length,
    '@failures': testcase.filter((one) => one.failure).length,
    '@errors': 0,
    '@skipped': testcase.filter((one) => one.skipped).length,
    '@time': testcase.reduce((sum, one) => sum + Number(one['@time']), 0).toFixed(3),
  };
  const facts = { run: state.id, commit: state.head.commit, head: state.last.hash };
  const property = Object.entries(facts).map(([name, value]) => ({ '@name': name, '@value': value }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const testsuite = { ...totals, '@timestamp': asXmlText(state.startedAt), properties: { property }, testcase };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { ...totals, testsuite } }).trimEnd()}`;
}
