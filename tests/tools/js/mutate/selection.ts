import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { Mutant, MutantResult, MutantStatus, MutantTestPlan } from '@stryker-mutator/api/core';
import type { Settings } from './settings.js';

const KILLS = 'reports/kills.json';

/** Settles, in place, the mutants that are not to be tried. */
export function select(plans: readonly MutantTestPlan[], settings: Settings) {
  const killed = new Set(settings.again ? earlierKills() : []);
  const ranked = plans
    .map((plan) => ({ plan, key: keyOf(plan.mutant) }))
    .map((entry) => ({ ...entry, rank: hash('sha1', settings.seed + entry.key) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1));

  for (const [place, { plan, key }] of ranked.entries()) {
    const isCovered = plan.mutant.static || plan.mutant.coveredBy?.length;
    if (place >= (settings.sample ?? plans.length)) settle(plan, 'Ignored');
    else if (killed.has(key)) settle(plan, 'Killed');
    else if (settings.uncovered && isCovered) settle(plan, 'Pending');
  }
}

export const isDetected = ({ status }: MutantResult) => status === 'Killed' || status === 'Timeout';

export function rememberKills(results: readonly MutantResult[]) {
  // Stryker counts from 0 in a plan, and from 1 in a result.
  const keys = results.filter(isDetected).map((result) => keyOf(result, 1));
  writeFileSync(KILLS, JSON.stringify([...new Set([...earlierKills(), ...keys])]));
}

const earlierKills = (): string[] => (existsSync(KILLS) ? JSON.parse(readFileSync(KILLS, 'utf8')) : []);

function settle(plan: MutantTestPlan, status: MutantStatus) {
  Object.assign(plan, { plan: 'EarlyResult', mutant: { ...plan.mutant, status, coveredBy: [] } });
}

const digests = new Map<string, string>();

function keyOf({ fileName, location: { start, end }, replacement }: Mutant, origin = 0): string {
  if (!digests.has(fileName)) digests.set(fileName, hash('sha1', readFileSync(fileName)));
  const place = [start.line, start.column, end.line, end.column].map((number) => number - origin);
  return hash('sha1', JSON.stringify([relative('.', fileName), digests.get(fileName), place, replacement]));
}
