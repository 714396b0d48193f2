// Storing an agent's work takes a while. Its reply is saved first, so that a kill meanwhile does not repeat the call.
import { rmSync } from 'node:fs';
import * as z from 'zod';
import { Json, ObjectId, Usage } from '../../../core/base/primitives.js';
import { redactAll } from '../../../core/base/secrets/secrets.js';
import { Session } from '../../../core/schema/values/agent-outcome.js';
import type { Claim } from '../../../core/schema/values/claim.js';
import { runDirOf } from '../../store/project/layout.js';
import { replyFileOf } from '../../store/runs/answers.js';
import type { Site } from '../../store/site/site.js';
import { readJsonIfValid, replaceFile } from '../../system/files.js';
import { pinsOf } from '../../system/git/commits.js';
import { objectId } from '../../system/git/repo.js';
import { WrittenTest } from './written-tests.js';

const SavedReply = z.object({
  answer: z.string(),
  value: Json.optional(),
  usage: Usage,
  session: Session.optional(),
  /** The tree that a builder left, once that is known. */
  tree: ObjectId.optional(),
  tests: z.array(WrittenTest).optional(),
});
type SavedReply = z.infer<typeof SavedReply>;

const Note = z.object({ key: z.string(), epoch: z.int(), at: z.number(), reply: SavedReply });

export interface Replies {
  note(reply: SavedReply): void;
  /**
   * The reply that was saved under an earlier claim. A builder's files are those saved under `label` after the kill.
   */
  find(label: string | undefined): Promise<{ reply: SavedReply; epoch: number } | undefined>;
  forget(): void;
}

/** `key` is the call's cache key, since an amendment may have changed the prompt. */
export function repliesFor(site: Site, { effect, epoch }: Claim, key: string): Replies {
  const file = replyFileOf(runDirOf(site.root, site.runId), effect);

  async function rescuedTree(label: string, since: number): Promise<string | undefined> {
    const newest = ['--sort=-committerdate', '--count=1', '--format=%(committerdate:unix) %(tree)'];
    const found = await site.repo.git(['for-each-ref', ...newest, `${pinsOf(site.runId)}/${label}-partial-*`]);
    const [seconds, tree] = found.split(' ');
    return Number(seconds) >= Math.floor(since / 1000) ? tree : undefined;
  }

  return {
    note(reply) {
      const note = { key, epoch, at: Date.now(), reply: SavedReply.parse(reply) };
      replaceFile(file, JSON.stringify(redactAll(note, site.blobs.secrets)));
    },
    async find(label) {
      const note = epoch > 1 ? Note.safeParse(readJsonIfValid(file)).data : undefined;
      if (note?.key !== key) return undefined;
      if (label === undefined) return note;
      const tree = note.reply.tree ?? (await rescuedTree(label, note.at));
      if (!tree || (await objectId(site.repo, `${tree}^{tree}`)) !== tree) return undefined;
      return { ...note, reply: { ...note.reply, tree } };
    },
    forget: () => rmSync(file, { force: true }),
  };
}
