import * as z from 'zod';

const Weighted = { weight: z.number().positive() };

export const Board = z.strictObject({
  /** Phases sit one after another, and the members of one phase at the same time. */
  members: z.array(z.strictObject({ id: z.string().min(1), role: z.string().min(1), phase: z.int(), ...Weighted })),
  axes: z.array(z.strictObject({ name: z.string().min(1), ...Weighted })).min(1),
});
export type Board = z.infer<typeof Board>;

export const DEFAULT_BOARD: Board = {
  members: [
    { id: 'optimist', role: 'optimist', phase: 1, weight: 1 },
    { id: 'pragmatist', role: 'pragmatist', phase: 1, weight: 1 },
    { id: 'contrarian', role: 'contrarian', phase: 2, weight: 1 },
  ],
  axes: [
    { name: 'feasibility', weight: 0.25 },
    { name: 'revenue', weight: 0.25 },
    { name: 'customerExperience', weight: 0.2 },
    { name: 'timeToMarket', weight: 0.15 },
    { name: 'risk', weight: 0.15 },
  ],
};
