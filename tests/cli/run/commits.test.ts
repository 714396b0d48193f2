import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

const LOGIN = [{ id: 'login', title: 'Add login' }];
const BUILDS = withAgent('echo x > a.js; echo Added login.');

/** Stands in for gpg: each signature differs, as a real one does. */
const SIGNER = `#!/bin/sh
cat > /dev/null
[ -e "$OUTSIDE/locked" ] && { echo 'the key is locked' >&2; exit 2; }
printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\\n%s\\n-----END PGP SIGNATURE-----\\n' $$
`;

it("words the subject as the project's log does, and says that hooks are skipped", async () => {
  const project = dagProject(LOGIN, BUILDS, { '.githooks/commit-msg': '#!/bin/sh\nexit 1\n' });
  project.git('commit', '--allow-empty', '-m', 'chore: add hooks');
  project.git('config', 'core.hooksPath', '.githooks');
  const { run, stderr } = await project.json('run', '--yes');
  expect(project.git('log', '-1', '--format=%s', run.branch)).toBe('feat: add login');
  expect(stderr).toContain('skip your git hooks: commit-msg');
});

it('signs if the user signs, halts while it cannot, and knows its signed commit after a crash', async () => {
  const project = dagProject(LOGIN, BUILDS, { '../sign': SIGNER, '../locked': '' });
  project.git('config', 'commit.gpgSign', 'true');
  project.git('config', 'gpg.program', join(project.outside, 'sign'));
  const halted = await project.json('run', '--yes');
  expect([halted.run.status, halted.stderr]).toEqual(['HALTED', expect.stringContaining('unlock the key')]);

  project.write({ '../locked': null });
  const { run } = await project.json('run', '--resume', 'latest');
  expect(project.git('cat-file', 'commit', run.branch)).toContain('gpgsig -----BEGIN PGP');

  const journal = join(project.runDir(), 'events.jsonl');
  const landed = project.events().findIndex(({ type }) => type === 'task.landed');
  writeFileSync(journal, `${readFileSync(journal, 'utf8').split('\n').slice(0, landed).join('\n')}\n`);
  project.write({ '.git/alembic': null });
  expect((await project.json('run', '--resume', 'latest')).run).toMatchObject({ status: 'DONE', commit: run.commit });
  expect((await project.json('audit', 'latest')).faults).toEqual([]);
});
