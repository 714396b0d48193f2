import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import type { Project } from '../../support/project.js';

/** `alembic serve` on a free port, stopped after the test. */
export async function serve(project: Project, env: Record<string, string> = {}) {
  const child = project.start(['serve', '--json'], { env });
  const stop = () => {
    child.kill('SIGINT');
    return child;
  };
  onTestFinished(async () => void (await stop()));
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const { url, port, token }: { url: string; port: number; token: string } = JSON.parse(line);
  return { url, port, token, stop };
}
