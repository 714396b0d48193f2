import { expect, it } from 'vitest';
import { nextSteps } from '../../../src/core/reports/views/next-steps.js';
import { runReport } from '../../../src/core/reports/views/report.js';
import type { Story } from '../../support/story.js';
import { ballot, dagRun, judges, NO_JSON } from './world.js';

const stepsOf = ({ state }: Story) => nextSteps(state, runReport(state), false).join('\n');

it('offers a resume to a council that lacked a quorum, and not to one that said no', () => {
  const heard = (answers: Parameters<typeof judges>[0]) =>
    dagRun({ a: [] }, { options: { council: true } }).settle(judges(answers));
  expect(stepsOf(heard({ contrarian: NO_JSON }))).toContain('has the council sit again');
  expect(stepsOf(heard({ council: ballot(1) }))).not.toContain('--resume');
});
