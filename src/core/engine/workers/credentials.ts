import { type Environment, type Secret, secretsIn } from '../../base/secrets/secrets.js';

// Over HTTP a token may be given as the user name. Over SSH the name is needed, and is not secret.
const HTTP_LOGIN = /\b(https?:\/\/)([^\s/]*)@/gi;
const PASSWORD = /(:\/\/[^\s/:]*):[^\s/]*@/g;

/** The text with no token or password left in any of its URLs. */
export function withoutCredentials(text: string): string {
  return text.replace(HTTP_LOGIN, '$1').replace(PASSWORD, '$1@');
}

/** What a worker redacts from all that it sends: the secrets of its environment, and the one in its remote's URL. */
export function workerSecrets(env: Environment, remote: string): Secret[] {
  const [[, , login = ''] = []] = remote.matchAll(HTTP_LOGIN);
  return secretsIn({ ...env, REMOTE_PASSWORD: login.slice(login.indexOf(':') + 1) });
}

/** Temporal's settings are the worker's own. With them, a project's tests would talk to the real cluster. */
export function withoutTemporal(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('TEMPORAL_')));
}
