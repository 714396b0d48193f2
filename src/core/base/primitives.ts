import * as z from 'zod';

export const ObjectId = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);

/** A commit and its tree. Evidence belongs to the tree; the commit is how git keeps and carries it. */
export const Rev = z.strictObject({ commit: ObjectId, tree: ObjectId });
export type Rev = z.infer<typeof Rev>;

/** Names a file in the run's `blobs/`. The prefix lets an audit find every reference without knowing the event. */
export const BlobId = z.string().regex(/^sha256:[0-9a-f]{64}$/);
export type BlobId = z.infer<typeof BlobId>;

/** A file as it was when the run began. */
export const FrozenFile = z.strictObject({ path: z.string(), blob: BlobId });
export type FrozenFile = z.infer<typeof FrozenFile>;

export const Argv = z.array(z.string()).min(1);
export type Argv = z.infer<typeof Argv>;

export const Count = z.int().min(0);

/** Not `z.json()`: all that it checks has been through `JSON.parse`, and zod cannot compile a recursive schema. */
export const Json = z.custom<Json>((value) => value !== undefined);
export type Json = z.core.util.JSONType;

/** What one agent call used. `null` is unknown, which is not zero. */
export const Usage = z.strictObject({
  usd: z.number().min(0).nullable(),
  tokens: Count.nullable(),
  /**
   * An estimate for an unknown cost, used under a cap. A negative one cancels an estimate whose real cost is now in
   * `usd`.
   */
  estimatedUsd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;
