import { readFileSync } from 'node:fs';
import { assetPath } from './assets.js';

interface Manifest {
  readonly version: string;
  readonly peerDependencies: Readonly<Record<string, string>>;
}

/** The package's own package.json. */
export function readManifest(): Manifest {
  return JSON.parse(readFileSync(assetPath('../package.json'), 'utf8'));
}
