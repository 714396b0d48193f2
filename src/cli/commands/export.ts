import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { Option } from 'commander';
import { redact, redactAll, type Secrets } from '../../core/base/secrets/secrets.js';
import { showCommand } from '../../core/base/text.js';
import { inTotoStatements } from '../../core/reports/exports/in-toto.js';
import { junitXml } from '../../core/reports/exports/junit.js';
import { auditRecord } from '../../effects/actions/audit/audit.js';
import { writeBundle } from '../../effects/actions/export/write.js';
import { type RunRecord, requireRepo, stateOf, withRecord } from '../../effects/actions/records/record.js';
import { requireNoSecret, secretsFor } from '../../effects/actions/records/secrets.js';
import { runDirOf } from '../../effects/store/runs/store.js';
import { writeDurably } from '../../effects/system/files.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { ANY_RUN } from '../context/flags.js';
import { damageFrom } from '../render/audit.js';

const FORMATS = ['bundle', 'in-toto', 'junit'] as const;

interface Flags {
  format: (typeof FORMATS)[number];
  out?: string;
}

/** `undefined` is stdout. */
function destinationOf({ project }: Cli, record: RunRecord, { out, format }: Flags): string | undefined {
  if (out === undefined || out === '-') {
    if (format !== 'bundle') return undefined;
    throw new Refused('bad-input', 'a bundle needs a file to go to', 'add --out, as in `--out run.tgz`');
  }
  const path = resolve(project.cwd, out);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (out.endsWith('/') || (stats && !stats.isFile())) {
    throw new Refused('bad-input', `${out} is not a plain file`, 'give --out the name of the file to write');
  }
  if (path === record.path || path.startsWith(runDirOf(project.root, '') + sep)) {
    throw new Refused('bad-input', `${out} belongs to the record of a run`, 'give --out another place');
  }
  return path;
}

function linesOf(record: RunRecord, format: Flags['format'], secrets: Secrets): string[] {
  const state = stateOf(record);
  return format === 'junit'
    ? [redact(junitXml(state), secrets)]
    : inTotoStatements(state).map((statement) => JSON.stringify(redactAll(statement, secrets)));
}

async function exportRun(cli: Cli, record: RunRecord, flags: Flags): Promise<void> {
  const { format, out = '' } = flags;
  const path = destinationOf(cli, record, flags);
  // Audit first: a damaged record must not be exported as evidence.
  const { faults, run, head } = await auditRecord(record);
  if (faults[0]) throw damageFrom(faults[0]);

  const secrets = secretsFor(cli.project, record, await record.repo());
  if (format === 'bundle') await requireNoSecret(await requireRepo(record), record, secrets);

  const about = { run: { id: run.id, status: run.status }, head, format };
  if (path === undefined) {
    const lines = linesOf(record, format, secrets);
    for (const line of cli.json ? [JSON.stringify({ ...about, content: lines.join('\n') })] : lines) cli.write(line);
    return;
  }
  if (format === 'bundle') await writeBundle(record, await requireRepo(record), path);
  else
    await writeDurably(
      path,
      linesOf(record, format, secrets).reduce((text, line) => `${text}${line}\n`, ''),
    );
  const next =
    format === 'bundle' ? [`next: ${showCommand(['alembic', 'audit', out, '--head', head.hash, '--rerun'])}`] : [];
  cli.print({ ...about, out: path }, () => [`wrote ${out}: run ${run.id} up to line ${head.seq}`, ...next].join('\n'));
}

export const define: Define = (command, cli) => {
  command
    .description('audit a run, then write it as a bundle that a stranger can check, in-toto statements or JUnit XML')
    .argument(...ANY_RUN)
    .option('-o, --out <file>', 'the file to write (default for in-toto and junit: stdout)')
    .addOption(new Option('--format <name>', 'what to write').choices(FORMATS).default('bundle'))
    .addHelpText(
      'after',
      examples('alembic export latest --out run.tgz', 'alembic export latest --format junit --out tasks.xml'),
    )
    .action((given: string | undefined, flags: Flags) =>
      withRecord(cli.project, given, (record) => exportRun(cli, record, flags)),
    );
};
