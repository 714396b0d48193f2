import * as z from 'zod';
import { isRecord, typedObject } from '../../base/typed-keys.js';

export const QUORUM = 3;
const MAX_SEATS = 25;

const Name = z
  .string('expected a name')
  .max(60)
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} &'._-]*$/u, 'a name is made of letters, digits, spaces, "-" and "_"');
const Weight = z.number('a weight is a number').positive('a weight is above 0').max(1e6);
const Role = z.string('expected a role, such as "pragmatist"').trim().min(1, 'the role is empty');

const isDistinct = (names: readonly string[]): boolean => new Set(names).size === names.length;

export const Board = z.strictObject({
  /** Phases run one after another, and the members of one phase at the same time. */
  members: z
    .array(z.strictObject({ id: Name, role: Role, phase: z.int(), weight: Weight }))
    .min(QUORUM, `a board needs ${QUORUM} members, because fewer valid votes are always NO_GO`)
    .max(MAX_SEATS, `a board has at most ${MAX_SEATS} members`)
    .refine((members) => isDistinct(members.map(({ id }) => id)), 'two members have the same id'),
  axes: z
    .array(z.strictObject({ name: Name, weight: Weight }))
    .min(1, 'a board scores at least one axis')
    .refine((axes) => isDistinct(axes.map(({ name }) => name)), 'two axes have the same name'),
});
export type Board = z.infer<typeof Board>;
export type Member = Board['members'][number];

export const DEFAULT_BOARD: Board = {
  members: [
    { id: 'optimist', role: 'optimist', phase: 1, weight: 1 },
    { id: 'pragmatist', role: 'pragmatist', phase: 1, weight: 1 },
    { id: 'contrarian', role: 'contrarian', phase: 2, weight: 1 },
  ],
  // Some of the business axes, so that an agent which scores all five still casts a valid vote.
  axes: [
    { name: 'feasibility', weight: 0.45 },
    { name: 'risk', weight: 0.35 },
    { name: 'customerExperience', weight: 0.2 },
  ],
};

/** For whether a product is worth making. A board gets them with `"axes": "business"`. */
export const BUSINESS_AXES: Board['axes'] = [
  { name: 'feasibility', weight: 0.25 },
  { name: 'revenue', weight: 0.25 },
  { name: 'customerExperience', weight: 0.2 },
  { name: 'timeToMarket', weight: 0.15 },
  { name: 'risk', weight: 0.15 },
];

const TypedMember = z.preprocess(
  (member) => (typeof member === 'string' ? { role: member } : member),
  typedObject(
    {
      id: Name.optional(),
      role: Role,
      phase: z.int('a phase is a whole number').default(1),
      weight: Weight.default(1),
    },
    'a member such as { role: "pragmatist", weight: 2 }',
  ),
);

const TypedAxis = z.preprocess(
  (axis) => (typeof axis === 'string' ? { name: axis } : axis),
  typedObject({ name: Name, weight: Weight.default(1) }, 'an axis such as { name: "safety", weight: 2 }'),
);

const TypedAxes = z.preprocess(
  (axes) => {
    if (axes === 'business') return BUSINESS_AXES;
    return isRecord(axes) ? Object.entries(axes).map(([name, weight]) => ({ name, weight })) : axes;
  },
  z.array(TypedAxis, 'expected a list of axes, their weights by name, or "business"'),
);

/** Gives each member an id, and puts the contrarians last, so that they have votes to contest. */
function seat(members: readonly z.infer<typeof TypedMember>[]): Member[] {
  const isContrarian = ({ role }: { role: string }): boolean => role.toLowerCase() === 'contrarian';
  const lastPhase = members.reduce((last, member) => (isContrarian(member) ? last : Math.max(last, member.phase)), 0);
  return members.map((member, place) => {
    const { id, role, phase, weight } = member;
    const namesItself = Name.safeParse(role).success && members.filter((other) => other.role === role).length === 1;
    return {
      id: id ?? (namesItself ? role : `member-${place + 1}`),
      role,
      phase: isContrarian(member) ? Math.max(phase, lastPhase + 1) : phase,
      weight,
    };
  });
}

/** A board as a user writes it. What is left out is the default board's. */
export const BoardSpec: z.ZodType<Board> = z
  .preprocess(
    (board) => (Array.isArray(board) ? { members: board } : board),
    typedObject(
      { members: z.array(TypedMember, 'expected a list of members').optional(), axes: TypedAxes.optional() },
      'a board such as { members: ["optimist", "pragmatist", "contrarian"] }',
      { roles: 'members', seats: 'members', criteria: 'axes', weights: 'axes' },
    ),
  )
  .transform(({ members = DEFAULT_BOARD.members, axes = DEFAULT_BOARD.axes }) => ({ members: seat(members), axes }))
  .pipe(Board);
