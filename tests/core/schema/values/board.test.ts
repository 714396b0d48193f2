import { expect, it } from 'vitest';
import { BoardSpec, DEFAULT_BOARD } from '../../../../src/core/schema/values/board.js';
import { scopeOf } from '../../../support/story.js';
import { numbered } from '../../reports/steady.js';

const seatsOf = (board: unknown) => BoardSpec.parse(board).members.map(({ id, phase }) => `${id} ${phase}`);

it('puts the contrarians last, and numbers members of the same role', () => {
  expect(seatsOf(['Contrarian', { role: 'user', phase: 3 }, 'user'])).toEqual([
    'Contrarian 4',
    'member-2 3',
    'member-3 1',
  ]);
  expect(seatsOf([{ role: 'contrarian', phase: 9 }, 'contrarian', ' R&D '])).toEqual([
    'member-1 9',
    'member-2 2',
    'R&D 1',
  ]);
});

it('numbers a member whose role is no name', () => {
  expect(seatsOf(['-x', 'asks: why?', 'x'.repeat(61), 'Zoë 2'])).toEqual([
    'member-1 1',
    'member-2 1',
    'member-3 1',
    'Zoë 2 1',
  ]);
});

it('takes what is left out from the default board', () => {
  expect(BoardSpec.parse({})).toEqual(DEFAULT_BOARD);
  expect(BoardSpec.parse({ axes: ['speed', { name: 'safety', weight: 2 }] }).axes).toEqual([
    { name: 'speed', weight: 1 },
    { name: 'safety', weight: 2 },
  ]);
});

const withThird = (member: unknown) => ['a', 'b', member];

it.each([
  [['a', 'b'], 'members: a board needs 3 members, because fewer valid votes are always NO_GO'],
  [numbered(26), 'members: a board has at most 25 members'],
  [withThird({ role: 'c', weight: 0 }), 'members.2.weight: a weight is above 0'],
  [withThird({ role: 'c', weight: '2' }), 'members.2.weight: a weight is a number'],
  [withThird({ role: 'c', phase: 1.5 }), 'members.2.phase: a phase is a whole number'],
  [withThird({ role: 'c', id: 3 }), 'members.2.id: expected a name'],
  [withThird({ role: 'c', id: 'a/b' }), 'members.2.id: a name is made of letters, digits, spaces, "-" and "_"'],
  [withThird({ role: 'c', id: 'a' }), 'members: two members have the same id'],
  [withThird({}), 'members.2.role: expected a role, such as "pragmatist"'],
  [withThird(' '), 'members.2.role: the role is empty'],
  [withThird(3), 'members.2: expected a member such as { role: "pragmatist", weight: 2 }'],
  [{ members: 'a' }, 'members: expected a list of members'],
  [{ membres: [] }, 'membres: unknown key "membres": did you mean "members"?'],
  [{ seats: [] }, 'seats: unknown key "seats": did you mean "members"?'],
  [{ criteria: [] }, 'criteria: unknown key "criteria": did you mean "axes"?'],
  [{ axes: [] }, 'axes: a board scores at least one axis'],
  [{ axes: ['risk', 'risk'] }, 'axes: two axes have the same name'],
  [{ axes: 'risk' }, 'axes: expected a list of axes, their weights by name, or "business"'],
  [{ axes: [1] }, 'axes.0: expected an axis such as { name: "safety", weight: 2 }'],
  ['optimist', ': expected a board such as { members: ["optimist", "pragmatist", "contrarian"] }'],
])('refuses %j', (board, message) => {
  const [issue] = BoardSpec.safeParse(board).error?.issues ?? [];
  expect(`${issue?.path.join('.')}: ${issue?.message}`).toBe(message);
});

it('is refused in the config with its line', () => {
  expect(() => scopeOf({ board: ['a', 'b'] })).toThrow(/board.members: a board needs 3 .*\(config:1\)/);
});
