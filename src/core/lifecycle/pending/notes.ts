import type { PromptPart } from '../../schema/events/effects.js';
import type { Note } from '../../state/model/note.js';
import { section } from './prompt.js';

const LABELS: Readonly<Record<Exclude<Note['kind'], 'council'>, string>> = {
  note: 'A note',
  approval: 'With an approval',
  rework: 'From the reviewer who sent the work back',
};

const PEOPLE =
  'Where these words bear on the work, they are part of it. They win over the text above, and the later ones over the earlier.';
const COUNCIL =
  'A council raised these before the work began. Heed those that bear on this work, unless a person has overruled them. They do not widen it.';

export function peopleSection(notes: readonly Note[]): PromptPart[] {
  const said = notes.flatMap(({ kind, text }) => (kind === 'council' ? [] : [`${LABELS[kind]}: ${text}`]));
  return said.length > 0 ? section('What people have said', [PEOPLE, ...said].join('\n\n')) : [];
}

export function noteSections(notes: readonly Note[]): PromptPart[] {
  const objections = notes.flatMap(({ kind, text }) => (kind === 'council' ? [text] : []));
  const council =
    objections.length > 0 ? section("The council's objections", [COUNCIL, ...objections].join('\n\n')) : [];
  return [...council, ...peopleSection(notes)];
}
