import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file in `dist/`. This module and every bundle that holds it lie two folders below the package's root. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
}

interface Manifest {
  readonly version: string;
  readonly peerDependencies: Readonly<Record<string, string>>;
}

/** The package's own package.json. */
export function readManifest(): Manifest {
  return JSON.parse(readFileSync(assetPath('../package.json'), 'utf8'));
}
