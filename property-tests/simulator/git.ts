import { hash } from 'node:crypto';
import type { Rev } from '../../src/core/base/primitives.js';
import type { LandingInput } from '../../src/core/engine/effect-input.js';
import type { MergeOutcome } from '../../src/core/schema/events/landing.js';
import { Refused } from '../../src/effects/system/refused.js';

export type Files = Readonly<Record<string, string>>;

/** Trees, three-way merges by file, and the run's branch. */
export class Git {
  private readonly trees = new Map<string, Files>();
  readonly base: Rev;
  /** Every commit that the branch has been at. */
  readonly branch: Rev[];

  constructor(files: Files = {}) {
    this.base = this.commit(files, 'base');
    this.branch = [this.base];
  }

  commit(files: Files, about: string): Rev {
    const tree = hash('sha1', JSON.stringify(Object.entries(files).sort()));
    this.trees.set(tree, files);
    return { commit: hash('sha1', tree + about), tree };
  }

  filesOf(tree: string) {
    return this.trees.get(tree) as Files;
  }

  merge(base: Rev, onto: Rev, work: Rev): MergeOutcome {
    const [before, theirs, ours] = [this.filesOf(base.tree), this.filesOf(onto.tree), this.filesOf(work.tree)];
    const changed = Object.keys(ours).filter((name) => ours[name] !== before[name]);
    const conflicts = changed.filter((name) => theirs[name] !== before[name] && theirs[name] !== ours[name]);
    const changes = Object.fromEntries(changed.map((name) => [name, ours[name] as string]));
    const marked = Object.fromEntries(conflicts.map((name) => [name, `marked ${ours[name]}`]));
    const rev = this.commit({ ...theirs, ...changes, ...marked }, onto.commit);
    return conflicts.length > 0 ? { conflicts, marked: rev } : { rev };
  }

  commitFor({ tree, parent, message, at }: LandingInput) {
    return this.commit(this.filesOf(tree), parent.commit + message + at);
  }

  hasLanded(landing: LandingInput) {
    const { commit } = this.commitFor(landing);
    return this.branch.some((rev) => rev.commit === commit);
  }

  land(landing: LandingInput): Rev {
    const rev = this.commitFor(landing);
    if (this.branch.at(-1)?.commit === landing.parent.commit) this.branch.push(rev);
    if (!this.hasLanded(landing)) throw new Refused('environment', 'the branch was moved', 'put it back');
    return rev;
  }
}
