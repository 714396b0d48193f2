import { type Refusal, refuse } from '../refusal.js';
import { oneLine } from '../text.js';
import { describeSecret, findSecret, findSecretIn, redact, redactAll, type Secret, type Secrets } from './secrets.js';

/** The fields of a command that say what will be run. Redacting them would run something that nobody wrote. */
const RUN_AS_WRITTEN = ['scope', 'tasks', 'calls', 'options'];
/** These come from git, and are not redacted so that they still match it. */
const FROM_GIT = ['author', 'prefix'];

function refuseSecret({ name }: Secret, text: string, secrets: Secrets): Refusal {
  const hidden = redact(text, secrets);
  const at = Math.max(0, hidden.indexOf(`[redacted ${name}]`));
  const start = Math.max(hidden.lastIndexOf('\n', at) + 1, at - 40);
  const place = oneLine(hidden.slice(start, at + `[redacted ${name}]`.length), 200);
  return refuse(
    'bad-input',
    `what the run would store and carry out holds ${describeSecret(name)}: ${place}`,
    'name the variable instead of its value, and list it in "passEnv" if a gate needs it. A value that is not secret may be committed',
  );
}

/** For a file that a run freezes: its config, DAG, goal, plan, specs and held-out tests. */
export function findFrozenSecret(text: string, secrets: Secrets): Refusal | undefined {
  const secret = findSecret(text, secrets);
  return secret && refuseSecret(secret, text, secrets);
}

/**
 * Prepares a command's data for the journal. Text that is only shown is redacted. Text that is run is refused if it
 * holds a secret.
 */
export function screenCommand<T extends object>(data: T, secrets: Secrets): { data: T } | Refusal {
  const fields = Object.entries(data);
  const run = fields.filter(([key]) => RUN_AS_WRITTEN.includes(key));
  const found = run.length > 0 ? findSecretIn(run, secrets) : undefined;
  if (found) return refuseSecret(found.secret, found.text, secrets);
  const shown = fields.filter(([key]) => !RUN_AS_WRITTEN.includes(key) && !FROM_GIT.includes(key));
  return { data: { ...data, ...redactAll(Object.fromEntries(shown), secrets) } };
}
