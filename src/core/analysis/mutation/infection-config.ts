import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod';

const Config = z.record(z.string(), z.unknown());

/**
 * Infection skips a mutant whose tests take longer than this. Its default of 10 s is too short for tests with a
 * database.
 */
const TIMEOUT_SECONDS = 60;

/** The project's config with one log and no thresholds, so that exit code 1 can only mean that the run broke. */
export function infectionConfig(own: string, files: readonly string[], report: string): string | undefined {
  const errors: ParseError[] = [];
  const config = Config.safeParse(parse(own, errors, { allowTrailingComma: true }));
  if (errors.length > 0 || !config.success) return undefined;
  const directories = [...new Set(files.map((file) => (file.includes('/') ? file.split('/')[0] : '.')))];
  const noThresholds = { minMsi: undefined, minCoveredMsi: undefined, maxTimeouts: undefined };
  const source = { directories, excludes: ['vendor'] };
  return JSON.stringify({ source, timeout: TIMEOUT_SECONDS, ...config.data, ...noThresholds, logs: { json: report } });
}

/** The flags that this release needs, or nothing if it is too old: before 0.30 a dry run lists no tested code. */
export function infectionFlags(versionOutput: string): string[] | undefined {
  const minor = Number(/version 0\.(\d+)/.exec(versionOutput)?.[1] ?? Infinity);
  if (minor < 30) return undefined;
  // Since 0.31 it leaves uncovered code out unless it is asked.
  return minor === 30 ? [] : ['--with-uncovered'];
}
