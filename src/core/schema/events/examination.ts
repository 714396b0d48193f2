import * as z from 'zod';
import { ObjectId } from '../../base/primitives.js';
import { Finding } from '../values/check-result.js';
import { ExaminationResult, Proposal } from '../values/examination.js';

const ofAttempt = { task: z.string(), attempt: z.int().min(1) };

export const examinationEvents = {
  /** `tree` is the submitted work. `ask` is 2 when the first examination of it was inconclusive. */
  'examination.started': z.strictObject({
    ...ofAttempt,
    tree: ObjectId,
    doubts: z.array(Finding),
    ask: z.int().min(1),
    /** The name of the examiner's profile. */
    agent: z.string(),
  }),
  'examination.answered': z.strictObject({ ...ofAttempt, proposal: Proposal }),
  'examination.finished': z.strictObject({ ...ofAttempt, result: ExaminationResult }),
};
