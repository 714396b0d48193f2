/** What a good agent answers at each step, for a request to greet the user. */
export const ANSWERS = {
  grill: {
    summary: 'Greet the user.',
    inScope: ['A greeting'],
    outOfScope: [],
    acceptance: ['hello.txt greets'],
    questions: [{ question: 'In which language?', assumption: 'English.' }],
  },
  research: { findings: 'There is no code yet.', constraints: [], risks: [] },
  prototype: { needed: false, reason: 'Nothing is in doubt.', findings: [] },
  prd: { requirements: 'Users want a greeting.', assertions: [{ title: 'it greets', check: 'read hello.txt' }] },
  issues: unitsWith({}),
  goal: { title: 'A greeting', summary: 'Greet the user.', doneWhen: ['hello.txt greets'] },
  review: { defects: [] },
};

export function unitsWith(...changes: object[]) {
  const unit = {
    ...{ id: 'greet', title: 'Greet', prompt: 'Write hello.txt.', proof: ['grep -q hello hello.txt'] },
    ...{ dependsOn: [], fulfills: ['VAL-001'], addsTests: false, changesTests: [], markers: [] },
  };
  return { milestones: [{ id: 'm1', units: changes.map((change) => ({ ...unit, ...change })) }] };
}

export const stepOf = (prompt: string) => /^# Forge step: (\w+)/m.exec(prompt)?.[1] as keyof typeof ANSWERS | undefined;
