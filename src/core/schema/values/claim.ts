import * as z from 'zod';
import { Count } from '../../base/primitives.js';

export const Claim = z.strictObject({ effect: Count, epoch: z.int().min(1) });
export type Claim = z.infer<typeof Claim>;
