import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod';

const Config = z.record(z.string(), z.unknown());

/** The project's config with one log and no thresholds, so that exit code 1 can only mean that the run broke. */
export function infectionConfig(own: string, files: readonly string[], report: string): string | undefined {
  const errors: ParseError[] = [];
  const config = Config.safeParse(parse(own, errors, { allowTrailingComma: true }));
  if (errors.length > 0 || !config.success) return undefined;
  const directories = [...new Set(files.map((file) => (file.includes('/') ? file.split('/')[0] : '.')))];
  const noThresholds = { minMsi: undefined, minCoveredMsi: undefined, maxTimeouts: undefined };
  const source = { directories, excludes: ['vendor'] };
  return JSON.stringify({ source, ...config.data, ...noThresholds, logs: { json: report } });
}

/** Since 0.31, Infection leaves uncovered code out unless it is asked. Before that it has no such flag. */
export function needsUncoveredFlag(versionOutput: string): boolean {
  const [, major, minor] = /version (\d+)\.(\d+)/.exec(versionOutput) ?? [];
  return major !== '0' || Number(minor) >= 31;
}
