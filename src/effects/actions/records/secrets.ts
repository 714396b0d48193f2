import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeSecret, findSecretIn, redact, type Secret, type Secrets } from '../../../core/base/secrets/secrets.js';
import { commitsNamedIn } from '../../../core/reports/audit/references.js';
import type { Project } from '../../store/project/project.js';
import { isDotenv, secretsOfWrittenDotenvs } from '../../store/secrets/dotenv.js';
import { secretsInBytes } from '../../store/secrets/screen.js';
import { openSecrets, ownCommitUnder } from '../../store/secrets/store.js';
import { presentObjects, READ_ONLY, readObjects } from '../../system/git/objects.js';
import type { Repo } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';
import type { RunRecord } from './record.js';

const OBJECTS_AT_ONCE = 500;

/** The path of each object in these commits. A commit and its top folder have none. */
async function objectsOf(repo: Repo, commits: Iterable<string>): Promise<Map<string, string>> {
  const input = [...commits].map((id) => `${id}\n`).join('');
  const rows = await repo.git(['rev-list', '--objects', '--no-walk', '--stdin'], { input, env: READ_ONLY });
  const matches = [...rows.matchAll(/^([0-9a-f]+) ?(.*)$/gm)];
  return new Map(matches.map(([, id = '', path = '']) => [id, path]));
}

/** The objects that a bundle would hold, without those that the user had committed before the run. */
async function newObjects(repo: Repo, record: RunRecord): Promise<[id: string, path: string][]> {
  const own = await repo.git(ownCommitUnder(record.start.base.commit), { accept: [128] });
  const old = await objectsOf(repo, own ? [own] : []);
  const all = await objectsOf(repo, await presentObjects(repo, commitsNamedIn(record.entries)));
  return [...all].filter(([id]) => !old.has(id));
}

async function findInRecord(
  repo: Repo,
  record: RunRecord,
  secrets: Secrets,
): Promise<{ secret: Secret; where: string } | undefined> {
  const objects = await newObjects(repo, record);
  const dotenvs = objects.filter(([, path]) => isDotenv(path));
  const texts = await readObjects(
    repo,
    dotenvs.map(([id]) => id),
    READ_ONLY,
  );
  const files = dotenvs.map(([id, path]) => [`${id}/${path}`, texts.get(id)?.content.toString() ?? ''] as const);
  secrets.add?.(secretsOfWrittenDotenvs(new Map(files)));

  for (let start = 0; start < objects.length; start += OBJECTS_AT_ONCE) {
    const paths = new Map(objects.slice(start, start + OBJECTS_AT_ONCE));
    for (const [id, { content }] of await readObjects(repo, [...paths.keys()], READ_ONLY)) {
      const [secret] = secretsInBytes(content, secrets);
      if (secret) return { secret, where: redact(paths.get(id) || `git object ${id}`, secrets) };
    }
  }
  const { blobsDir = '' } = record;
  for (const name of existsSync(blobsDir) ? readdirSync(blobsDir) : []) {
    const [secret] = secretsInBytes(readFileSync(join(blobsDir, name)), secrets);
    if (secret) return { secret, where: `blob ${name}` };
  }
  for (const { seq, data } of record.entries) {
    const found = findSecretIn(data, secrets);
    if (found) return { secret: found.secret, where: `line ${seq} of the journal` };
  }
  return undefined;
}

/** The secrets of this machine, apart from those that the record's base holds. */
export function secretsFor(project: Project, record: RunRecord, repo: Repo | undefined): Secrets {
  const secrets = openSecrets(repo?.top ?? project.root, project.env, () => record.start.base.commit);
  if (record.kind === 'bundle') secrets.add?.([...project.author.secrets]);
  return secrets;
}

/** A run may have stored a value before it was known to be secret. Redacting it now would break every hash. */
export async function requireNoSecret(repo: Repo, record: RunRecord, secrets: Secrets): Promise<void> {
  const found = await findInRecord(repo, record, secrets);
  if (!found) return;
  throw new Refused(
    'refused',
    `the bundle would hold ${describeSecret(found.secret.name)}, in ${found.where}`,
    'a record cannot be edited: audit this run here by its id, export it with `--format in-toto`, or run the work again',
  );
}
