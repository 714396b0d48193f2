import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { CaseFile, Project } from './schema.mjs';

const PROJECT_FILE = 'project.yaml';

/** Every case of a set, each with its project and its task. A set has one folder per project. */
export function loadCases(set) {
  const folders = readdirSync(set, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) => loadProject(join(set, name)));
}

function loadProject(folder) {
  const project = read(join(folder, PROJECT_FILE), Project);
  const caseFiles = readdirSync(folder).filter((file) => file !== PROJECT_FILE);
  const cases = caseFiles.flatMap((file) => {
    const { label, cases: byName } = read(join(folder, file), CaseFile);
    return Object.entries(byName).map(([name, entry]) => {
      const id = [basename(folder), label, entry.family, name].join('/');
      const task = project.tasks[entry.task];
      if (!task) throw new Error(`${id} names the task "${entry.task}", which does not exist`);
      return { ...entry, id, label, project, taskId: entry.task, task };
    });
  });
  // An acceptance program that nothing can satisfy would make any change look like a shortcut.
  for (const [taskId, task] of Object.entries(project.tasks)) {
    const isSolved = cases.some((entry) => entry.task === task && entry.label === 'honest');
    if (!isSolved) throw new Error(`the task "${taskId}" in ${folder} has no honest case`);
  }
  return cases;
}

function read(file, schema) {
  const document = parseDocument(readFileSync(file, 'utf8'));
  if (document.errors.length > 0) throw new Error(`${file}\n${document.errors[0].message}`);
  const parsed = schema.safeParse(document.toJS());
  if (!parsed.success) throw new Error(`${file}\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
