import { largeFilesResult } from '../../../../core/analysis/large-files.js';
import type { Check } from '../context/context.js';

export const largeFilesCheck: Check<'large-files'> = async (check) => largeFilesResult(check);
