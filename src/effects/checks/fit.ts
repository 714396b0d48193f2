import { fromFindings } from '../../core/checks/result.js';
import { suspicionsOf } from '../syntax/suspicions.js';
import type { Check } from './context.js';

export const fitCheck: Check<'fit'> = async ({ base }, context) => {
  const { fitted, others } = await suspicionsOf(context.trees, base, context.tree);
  return fromFindings([...fitted, ...others], 'nothing in the changed source is fitted to the tests');
};
