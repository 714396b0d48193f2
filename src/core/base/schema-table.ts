import type * as z from 'zod';

/** For what the engine's own rules guarantee. A violation is a bug, so it throws. */
export type Schemas = Record<string, z.ZodType>;

/** The discriminated union that such a table describes. */
export type UnionOf<S extends Schemas> = {
  [T in keyof S]: { readonly type: T; readonly data: z.infer<S[T]> };
}[keyof S];

/** What the journal adds to an event. */
export interface Stamp {
  /** The format that the line was written in. A rule that came later does not apply to it. */
  readonly v: number;
  readonly seq: number;
  /** ISO 8601, for information only. Events are ordered by `seq`. */
  readonly at: string;
  readonly actor: string;
  readonly hash: string;
}

/** One handler per type. A reducer changes the draft it is given, and holds no policy. */
export type Reducers<S extends Schemas, State> = {
  readonly [T in keyof S]: (state: State, data: z.infer<S[T]>, stamp: Stamp) => void;
};
