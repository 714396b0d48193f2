import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readCodexEvent } from '../../../../core/formats/streams/codex.js';
import { isStrict, objectSchema } from '../../../../core/formats/streams/schemas.js';
import type { Reply, Turn } from './adapter.js';
import { ADVICE } from './advice.js';
import { followCodexSession } from './codex-usage.js';
import { withoutOptions } from './options.js';
import { streamTurn } from './streaming.js';

const SANDBOX_OPTIONS = {
  valued: ['-s', '--sandbox'],
  bare: ['--dangerously-bypass-approvals-and-sandbox', '--yolo', '--full-auto', '--approve-for-me'],
};

export async function codexAdapter(turn: Turn): Promise<Reply> {
  const { command = ['codex'] } = turn.profile;
  const options = [
    '--json',
    ...modelOptions(turn),
    ...(await reachOptions(turn)),
    ...sandboxOptions(turn),
    ...(await schemaOptions(turn)),
  ];
  return streamTurn(turn, {
    advice: ADVICE.codex,
    read: readCodexEvent,
    follow: () => followCodexSession(turn),
    argv: (resumed) => [...command, 'exec', ...options, ...(resumed ? ['resume', resumed.id] : []), '-'],
  });
}

// Codex refuses an option that is given twice, so ours are left out if `args` has them.
function modelOptions({ model, profile: { args = [] } }: Turn): string[] {
  const isInArgs = withoutOptions(args, { valued: ['-m', '--model'], bare: [] }).length < args.length;
  return model === undefined || isInArgs ? [] : ['-m', model];
}

/** By itself, its sandbox has no network and no cache that a compiler or an installer could write to. */
async function reachOptions({ mode, reach }: Turn): Promise<string[]> {
  if (mode !== 'build' || !reach) return [];
  // In the sandbox a folder cannot be made, so one that is still missing is made here.
  const made = await Promise.all(
    reach.caches.map((folder) =>
      mkdir(folder, { recursive: true }).then(
        () => [folder],
        () => [],
      ),
    ),
  );
  const network = reach.network ? ['-c', 'sandbox_workspace_write.network_access=true'] : [];
  return [...network, ...made.flat().flatMap((folder) => ['--add-dir', folder])];
}

function sandboxOptions({ mode, profile: { args = [] } }: Turn): string[] {
  const others = withoutOptions(args, SANDBOX_OPTIONS);
  if (mode === 'read-only') return [...others, '-s', 'read-only', '-c', 'approval_policy="never"'];
  return others.length < args.length ? args : ['-s', 'workspace-write', ...args];
}

async function schemaOptions({ schema, tempDir }: Turn): Promise<string[]> {
  const enforced = objectSchema(schema);
  if (!isStrict(enforced)) return [];
  const file = join(tempDir, 'answer.schema.json');
  await writeFile(file, JSON.stringify(enforced));
  return ['--output-schema', file];
}
