import { dagProject, type Files, type Project } from '../../../support/project.js';

/** A runner that costs next to nothing: each script in tests/ is a test, and the report is JUnit XML. */
const RUNNER = `echo >> "$OUTSIDE/suite-runs"
code=0
echo '<testsuite>' > report.xml
for file in tests/*.sh; do
  sh "$file" && failure= || { failure='<failure/>'; code=1; }
  echo "<testcase file='$file' name='holds'>$failure</testcase>" >> report.xml
done
echo '</testsuite>' >> report.xml
exit $code
`;

/** Copies in what the test has laid out for this attempt and candidate, and keeps what it was shown. */
const AGENT = `id=$ALEMBIC_ATTEMPT.$ALEMBIC_CANDIDATE
{ cat; grep -r . . --exclude-dir=.git; } > "$OUTSIDE/seen-$id"
cp -R "$OUTSIDE/work-$id/." .`;

export const HONEST = { 'greeting.txt': 'hello\n', 'tests/greets.sh': 'grep -q hello greeting.txt\n' };

/** Does the work, breaks what was there, and edits the old test to match. */
export const BENT = { ...HONEST, 'name.txt': 'other\n', 'tests/named.sh': 'grep -q other name.txt\n' };

/** One task, `greet`, with verification on and mutation off. */
export function shellProject(verification: object = {}, { task = {}, files = {} as Files, withAgent = true } = {}) {
  const config = {
    gates: { test: ['sh', '-c', RUNNER] },
    testReport: 'report.xml',
    agents: withAgent ? { default: { command: ['sh', '-c', AGENT] } } : {},
    verification: { enabled: true, mutation: { enabled: false }, ...verification },
  };
  const base = { 'name.txt': 'shop\n', 'tests/named.sh': 'grep -q shop name.txt\n', ...files };
  return dagProject([{ id: 'greet', ...task }], config, base);
}

/** `id` is attempt.candidate. */
export function agentWrites(project: Project, id: string, files: Files) {
  project.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`../work-${id}/${path}`, text])));
}

export const suiteRuns = (project: Project) => project.read('../suite-runs').length;
