import { redact } from '../../../core/base/secrets/secrets.js';
import { oneLine } from '../../../core/base/text.js';
import { newsOf } from '../../../core/reports/views/news.js';
import type { RunReport } from '../../../core/reports/views/report.js';
import { runReport } from '../../../core/reports/views/report.js';
import type { Entry } from '../../../core/schema/events/table.js';
import type { Run } from '../../store/runs/run.js';
import { childEnvironment } from '../../system/child-environment.js';
import { findBaseMove } from './sync.js';

const TIMEOUT_SECONDS = 30;
const SAID_CHARS = 300;
/** Looking for news costs as much as the run has tasks, so it is done only after these. */
const MAY_BE_NEWS: readonly Entry['type'][] = ['approval.requested', 'run.resumed'];

/** The user's own command, so it runs in their project, unconfined and with their credentials. */
async function notify(run: Run, argv: readonly string[], report: RunReport): Promise<string | undefined> {
  const { execa } = await import('execa');
  const { root, env, author } = run.project;
  const [program = '', ...args] = argv;
  const { failed, timedOut, stderr, shortMessage } = await execa(program, args, {
    cwd: root,
    env: { ...childEnvironment(env), ALEMBIC_RUN_ID: run.state.id },
    extendEnv: false,
    input: `${JSON.stringify({ ...report, baseMoved: await findBaseMove(run) })}\n`,
    stdout: 'ignore',
    timeout: TIMEOUT_SECONDS * 1000,
    reject: false,
  });
  if (!failed) return undefined;
  const why = timedOut ? `it took over ${TIMEOUT_SECONDS} seconds` : stderr || shortMessage;
  return oneLine(redact(`notify failed: ${why}`, author.secrets), SAID_CHARS);
}

/**
 * Runs the config's `notify` when a question for a person comes up during `work`, and when `work` leaves the run
 * stopped. Its failure is only a warning. `isNew` says that nobody has been told of the run yet.
 */
export async function withNotifications<T>(
  run: Run,
  { warn, isNew = false }: { warn(text: string): void; isNew?: boolean },
  work: () => Promise<T>,
): Promise<T> {
  const argv = run.state.scope.settings.notify;
  if (!argv) return work();
  let told = isNew ? [] : newsOf(run.state);
  let sending = Promise.resolve();
  const look = (): void => {
    const news = newsOf(run.state);
    const isFresh = news.some((key) => !told.includes(key));
    told = news;
    if (!isFresh) return;
    const report = runReport(run.state);
    sending = sending.then(async () => {
      const trouble = await notify(run, argv, report).catch((error: unknown) => `notify failed: ${error}`);
      if (trouble) warn(trouble);
    });
  };
  const unsubscribe = run.subscribe((entries) => {
    if (entries.some(({ type }) => MAY_BE_NEWS.includes(type))) look();
  });
  try {
    return await work();
  } finally {
    unsubscribe();
    look();
    await sending;
  }
}
