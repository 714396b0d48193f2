import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Every bundle lies two folders below the package's root, and this source three. */
const manifestPath = (): string =>
  fileURLToPath(new URL(`../../${import.meta.url.endsWith('.ts') ? '../' : ''}package.json`, import.meta.url));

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
