import { allTasks } from '../../../src/core/state/selectors/tasks.js';
import type { Story } from '../../support/story.js';

/**
 * Text with each id and line number replaced by what it stands for, such as `<commit a:12>` for twelve characters of
 * the commit that landed task a. It still shows a wrong one, and survives a new event in the journal.
 */
export function steady({ state, entries }: Story, text: string) {
  const landed = allTasks(state).flatMap(({ definition, landed }) =>
    landed ? [[definition.id, landed.rev] as const] : [],
  );
  const names = [
    ...[['base', state.base] as const, ...landed].flatMap(([name, { commit, tree }]) => [
      [commit, `commit ${name}`],
      [tree, `tree ${name}`],
    ]),
    ...entries.map(({ hash, type }) => [hash, `hash of ${type}`]),
  ];
  return text
    .replace(/\b[0-9a-f]{8,64}\b/g, (id) => {
      const name = names.find(([full]) => full?.startsWith(id))?.[1] ?? 'id';
      return id.length < 40 ? `<${name}:${id.length}>` : `<${name}>`;
    })
    .replace(/(\bline |"(?:seq|line)": ?)(\d+)/g, (_, lead, seq) => `${lead}<${entries[seq - 1]?.type}>`);
}

export const steadyJson = (run: Story, value: unknown) => `${steady(run, JSON.stringify(value, null, 2))}\n`;

/** `t1`, `t2` and so on. */
export const numbered = (count: number, stem = 't') =>
  Array.from({ length: count }, (_, place) => `${stem}${place + 1}`);
