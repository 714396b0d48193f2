import { stringify } from 'yaml';
import type { Dag } from '../dag/dag.js';

/** The tasks of another tool's file as a DAG in YAML. `relocate` gives a spec file's path from the DAG's folder. */
export function dagText({ title, tasks }: Dag, relocate: (specFile: string) => string): string {
  const written = tasks.map(({ definition, specFiles, alreadyDone }) => {
    const { id, title, dependsOn, parent, complexity, tests, failToPass, prompt } = definition;
    const specs = specFiles.map(relocate);
    return {
      id,
      title,
      alreadyDone: alreadyDone || undefined,
      depends_on: dependsOn.length > 0 ? dependsOn : undefined,
      parent,
      complexity,
      tests,
      failToPass,
      spec_file: specs.length > 1 ? specs : specs[0],
      subtask_prompt: prompt || title,
    };
  });
  return stringify({ title, tasks: written }, { lineWidth: 0, aliasDuplicateObjects: false });
}
