import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** The package names itself, since this module lies at one depth as source and at another in a bundle. */
const manifestPath = (): string => createRequire(import.meta.url).resolve('alembic-engine/package.json');

/** A file in `dist/`. */
export function assetPath(name: string): string {
  return join(manifestPath(), '../dist', name);
}

interface Manifest {
  readonly version: string;
  readonly peerDependencies: Readonly<Record<string, string>>;
}

/** The package's own package.json. */
export function readManifest(): Manifest {
  return JSON.parse(readFileSync(manifestPath(), 'utf8'));
}
