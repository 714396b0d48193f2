import { execFileSync } from 'node:child_process';

/** Tests drive the bundled CLI, so they must never see a stale one. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
