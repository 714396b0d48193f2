// What a plan module sees. These types ship for editors; a plan runs without them.

export interface PlanMeta {
  readonly name?: string;
  readonly phases?: readonly unknown[];
}

export interface AgentOptions {
  /** A name in the config's `agents`. */
  readonly profile?: string;
  readonly model?: string;
  /** A JSON Schema. The call then resolves to a value that fits it. */
  readonly schema?: object;
}

export interface Unit {
  readonly id: string;
  readonly title?: string;
  /** Without one, the unit only runs its proofs. */
  readonly prompt?: string;
  /** Shell commands that must exit 0. */
  readonly proof?: readonly string[];
  readonly dependsOn?: readonly string[];
  readonly tier?: 'T0' | 'T1' | 'T2' | 'T3' | 'T4';
  readonly markers?: readonly string[];
  /** Ids of the contract's assertions. */
  readonly fulfills?: readonly string[];
  readonly tests?: readonly string[];
  readonly changesTests?: readonly string[];
  readonly failToPass?: boolean;
  readonly complexity?: 'LOW' | 'MED' | 'HIGH';
  readonly agent?: string;
}

export interface Milestone {
  readonly id?: string;
  readonly units: readonly Unit[];
  readonly skipScrutiny?: boolean;
  readonly skipUserTesting?: boolean;
}

export type Mission = Omit<Milestone, 'id' | 'units'> & { readonly title?: string } & (
    | { readonly units: readonly Unit[] }
    | { readonly milestones: readonly Milestone[] }
  );

export interface MissionResult {
  /** The git tree of the run's branch when the last milestone passed. */
  readonly tree: string;
  readonly units: readonly { readonly id: string; readonly status: 'DONE' }[];
}

export interface Board {
  readonly members?: readonly (string | { role: string; id?: string; weight?: number; phase?: number })[];
  readonly axes?: readonly (string | { name: string; weight?: number })[] | Readonly<Record<string, number>>;
}

type Stage<Previous, Item, Next> = (previous: Previous, item: Item, index: number) => Next | Promise<Next>;
type Swarm = AgentOptions & { readonly promptTemplate: string; readonly items: readonly unknown[] };

/** The argument of a plan's `run`. docs/plans.md describes each hook. */
export interface Hooks {
  phase<T = void>(name: string, work?: () => T | Promise<T>): Promise<T>;
  log(...message: unknown[]): void;
  agent<T = string>(prompt: string, options?: AgentOptions): Promise<T>;
  agent<T = string>(call: AgentOptions & { readonly prompt: string }): Promise<T>;
  parallel<const T extends readonly (() => unknown)[]>(
    branches: T,
  ): Promise<{ -readonly [K in keyof T]: Awaited<ReturnType<T[K]>> }>;
  pipeline<I, A>(items: readonly I[], a: Stage<I, I, A>): Promise<A[]>;
  pipeline<I, A, B>(items: readonly I[], a: Stage<I, I, A>, b: Stage<A, I, B>): Promise<B[]>;
  pipeline<I, A, B, C>(items: readonly I[], a: Stage<I, I, A>, b: Stage<A, I, B>, c: Stage<B, I, C>): Promise<C[]>;
  pipeline<I>(items: readonly I[], ...stages: Stage<never, I, unknown>[]): Promise<unknown[]>;
  swarm<T = string>(swarm: Swarm): Promise<T[]>;
  council(matter: { readonly question: string; readonly board?: Board }): Promise<'GO' | 'PIVOT' | 'NO_GO'>;
  mission(mission: Mission): Promise<MissionResult>;
  /** Milliseconds since 1970. */
  now(): Promise<number>;
  /** From 0 up to, but not including, 1. */
  random(): Promise<number>;
  sleep(ms: number): Promise<void>;
}
