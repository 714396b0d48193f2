const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

export const jsonLines = (issues: object[]) => issues.map((issue) => `${JSON.stringify(issue)}\n`).join('');

export const link = (type: string, id: string) => ({ depends_on_id: id, type });

/** The same work in each format: the store is finished, the search is next, and the page comes last. */
export const TASK_FILES = {
  'Markdown checklist': {
    path: 'TODO.md',
    ids: ['add-the-store', 'add-the-search', 'add-the-café-page'],
    specs: [],
    text: `# Notes

- [x] Add the store
- [ ] Add the search
  - It ignores case
- [ ] Add the café page
`,
  },
  'spec-kit': {
    path: 'specs/001-notes/tasks.md',
    ids: ['T001', 'T002', 'T003'],
    specs: ['specs/001-notes/spec.md', 'specs/001-notes/plan.md'],
    text: `---
description: "Tasks for notes"
---

# Tasks: Notes

## Phase 1: Setup

- [X] T001 Add the store in src/store.js

## Phase 2: User Story 1

**Independent Test**: It ignores case

- [ ] T002 [US1] Add the search in src/search.js
- [ ] T003 [US1] Add the café page in src/page.js
`,
  },
  OpenSpec: {
    path: 'openspec/changes/notes/tasks.md',
    ids: ['1.1', '1.2', '2.1'],
    specs: ['openspec/changes/notes/proposal.md', 'openspec/changes/notes/specs/search/spec.md'],
    text: `## 1. Core

- [x] 1.1 Add the store
- [ ] 1.2 Add the search. It ignores case

## 2. Pages

- [ ] 2.1 Add the café page
`,
  },
  Kiro: {
    path: '.kiro/specs/notes/tasks.md',
    ids: ['1', '2', '3'],
    specs: ['.kiro/specs/notes/requirements.md', '.kiro/specs/notes/design.md'],
    text: `# Implementation Plan

- [x] 1. Add the store
  - _Requirements: 1.1_

- [-] 2. Add the search
  - It ignores case
  - _Requirements: 2.1, 2.2_

- [ ] 3. Add the café page
  - _Requirements: 3.1_
`,
  },
  'Task Master': {
    path: '.taskmaster/tasks/tasks.json',
    ids: ['1', '2', '3'],
    specs: ['.taskmaster/docs/prd.txt'],
    text: json({
      master: {
        tasks: [
          { id: 1, title: 'Add the store', details: null, dependencies: [], status: 'done', subtasks: [] },
          { id: 2, title: 'Add the search', testStrategy: 'It ignores case', dependencies: [1], status: 'pending' },
          { id: 3, title: 'Add the café page', dependencies: ['2'], status: 'pending' },
        ],
        metadata: {},
      },
    }),
  },
  Ralph: {
    path: 'prd.json',
    ids: ['US-002', 'US-003', 'US-001'],
    specs: [],
    text: json({
      project: 'Notes',
      userStories: [
        { id: 'US-001', title: 'Add the café page', priority: 10, passes: false },
        { id: 'US-002', title: 'Add the store', priority: 1, passes: true },
        { id: 'US-003', title: 'Add the search', acceptanceCriteria: ['It ignores case'], priority: 2, passes: false },
      ],
    }),
  },
  Beads: {
    path: '.beads/issues.jsonl',
    ids: ['n-zz1', 'n-b7k', 'n-a2c'],
    specs: [],
    text: jsonLines(
      [
        { id: 'n-a2c', title: 'Add the café page', description: 'A list', dependencies: [link('blocks', 'n-b7k')] },
        {
          id: 'n-b7k',
          title: 'Add the search',
          acceptance_criteria: 'It ignores case',
          dependencies: [link('blocks', 'n-zz1')],
        },
        { id: 'n-zz1', title: 'Add the store', status: 'closed' },
      ].map((issue) => ({ status: 'open', priority: 2, issue_type: 'task', ...issue })),
    ),
  },
};
