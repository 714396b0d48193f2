import fc from 'fast-check';

/** What one agent call does. A task's calls follow its list, and all later ones are `good`. */
const BEHAVIOURS = [
  'good',
  'red',
  'conflicting',
  'clashing',
  'suspect',
  'idle',
  'blocked',
  'crashing',
  'stale',
  'meddling',
  // These four pass every gate. Only an examiner tells them from good work.
  'incomplete',
  'disputing',
  'baffling',
  'slandered',
] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

/** Chance alone seldom makes one failure repeat, or two tasks collide. */
const STORIES: Behaviour[][] = [
  [],
  ['conflicting'],
  ['clashing'],
  ['red', 'red'],
  ['stale'],
  ['stale', 'stale', 'stale'],
  ['meddling'],
  ['incomplete', 'incomplete', 'incomplete'],
  ['incomplete', 'disputing'],
];

export const FAULTS = [
  // Processes and the disk.
  'kill',
  'tear-write',
  'die-after-write',
  'fill-disk',
  'interrupt',
  'second-driver',
  'presume-dead',
  // Effects.
  'repeat-outcome',
  'break-effect',
  'lose-effect',
  'rate-limit',
  'clock-forward',
  'clock-back',
  // People.
  'approve',
  'reject',
  'propose',
  'raise-budget',
  'amend',
  'raise-tier',
  'add-task',
  'complete',
  'reset',
  'fail',
  'note',
  'rework',
  'sync',
  'move-base',
  'cancel',
] as const;
export type Fault = (typeof FAULTS)[number];

// A cancel ends the story, and crashes are what it is about.
const WEIGHTS: Partial<Record<Fault, number>> = { cancel: 1, kill: 8, 'tear-write': 4, 'die-after-write': 6 };

const upTo = (max: number, min = 0) => fc.integer({ min, max });
const rarely = fc.integer({ min: 0, max: 4 }).map((roll) => roll === 4);
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.oneof({ withCrossShrink: true }, fc.constant(undefined), value);

export const taskPlans = fc.array(
  fc.record({
    /** Bit `n` makes it depend on task `n`, if that comes before it. */
    parents: fc.oneof(fc.constant(0), upTo(15)),
    parked: rarely,
    proof: fc.boolean(),
    calls: fc.oneof(fc.array(fc.constantFrom(...BEHAVIOURS), { maxLength: 3 }), fc.constantFrom(...STORIES)),
  }),
  { minLength: 1, maxLength: 4 },
);

export const scenarios = fc.record(
  {
    tasks: taskPlans,
    inEditor: rarely,
    examined: fc.boolean(),
    /** A known failure stays for ever, and any good work mends a broken build. */
    base: fc.constantFrom('green', 'green', 'green', 'known', 'broken'),
    knownFailures: rarely,
    concurrency: upTo(4, 1),
    checkConcurrency: upTo(4, 1),
    bestOfTwo: rarely,
    onSaturation: fc.constantFrom('fresh-start', 'replan', 'escalate'),
    /** In calls, which cost a dollar each. */
    budget: sometimes(upTo(6, 1)),
    taskBudget: sometimes(upTo(3, 1)),
    publisher: fc.constantFrom('folder', 'branch', 'command', 'command-with-lookup'),
    confirmed: fc.boolean(),
    /** Each strikes `after` so many steps, and `pick` chooses whom. */
    faults: fc.array(
      fc.record(
        {
          after: fc.noBias(upTo(20)),
          fault: fc.oneof(...FAULTS.map((fault) => ({ arbitrary: fc.constant(fault), weight: WEIGHTS[fault] ?? 2 }))),
          pick: fc.noBias(upTo(9999)),
        },
        { noNullPrototype: true },
      ),
      { maxLength: 16, size: 'max' },
    ),
    /** Seeds the order in which everything else happens. */
    order: fc.noShrink(fc.nat()),
  },
  { noNullPrototype: true },
);

export type Scenario = typeof scenarios extends fc.Arbitrary<infer T> ? T : never;

export function definitionsOf(tasks: Scenario['tasks']) {
  return tasks.map(({ parents, parked, proof }, place) => ({
    id: `t${place}`,
    title: `t${place}`,
    prompt: `do t${place}`,
    dependsOn: Array.from({ length: place }, (_, other) => `t${other}`).filter((_, other) => parents & (1 << other)),
    proof: proof ? [`t${place}`] : undefined,
    tier: parked ? ('T4' as const) : undefined,
  }));
}
