import { type ClientConnectConfig, loadClientConnectConfig } from '@temporalio/envconfig';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { Refused } from '../../system/refused.js';

export const SETTINGS_HINT = 'check TEMPORAL_NAMESPACE, TEMPORAL_API_KEY, the TEMPORAL_TLS variables and temporal.toml';

export const RETRY_MS = 1000;
/** How many refusals are retried. A server that has just started does not know its namespaces yet. */
export const REFUSALS = 5;

export interface ConnectionSettings {
  readonly namespace: string;
  readonly options: ClientConnectConfig['connectionOptions'];
}

/** The namespace, TLS and the API key come from Temporal's own variables and profiles. */
export function connectionSettings(address: string, env: Environment): ConnectionSettings {
  const given = Object.entries(env).flatMap(([name, value]) => (value ? [[name, value]] : []));
  try {
    const { namespace, connectionOptions } = loadClientConnectConfig({ overrideEnvVars: Object.fromEntries(given) });
    return { namespace: namespace ?? 'default', options: { ...connectionOptions, address } };
  } catch (error) {
    throw new Refused('bad-input', `Temporal's settings cannot be read: ${reasonOf(error)}`, SETTINGS_HINT);
  }
}

/** The first line of the innermost cause, which is where Temporal's libraries say what happened. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? reasonOf(error.cause) : (error.message.split('\n')[0] ?? '');
}
