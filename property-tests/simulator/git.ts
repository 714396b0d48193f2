import { hash } from 'node:crypto';
import type { Rev } from '../../src/core/base/primitives.js';
import type { LandingInput } from '../../src/core/engine/effect-input.js';
import type { MergeOutcome } from '../../src/core/schema/events/landing.js';
import type { BaseMerge } from '../../src/core/schema/events/sync.js';
import type { SyncRequest } from '../../src/core/state/model/sync.js';
import { Refused } from '../../src/effects/system/refused.js';

export type Files = Readonly<Record<string, string>>;

/** Trees, three-way merges by file, and the run's branch. */
export class Git {
  private readonly trees = new Map<string, Files>();
  readonly base: Rev;
  /** Every commit that the branch has been at. */
  readonly branch: Rev[];
  /** Every commit of the branch that the run began on, and the last of them that the run has merged. */
  readonly main: Rev[];
  merged: Rev;

  constructor(files: Files = {}) {
    this.base = this.commit(files, 'base');
    this.branch = [this.base];
    this.main = [this.base];
    this.merged = this.base;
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

  /** A colleague's commit, which may conflict with a task's work, or be red together with it. */
  moveMain(pick: number): Rev {
    const tip = this.main.at(-1) as Rev;
    const mark = this.main.length;
    const trouble: Files[] = [{}, { shared: `main ${mark}` }, { theirs: 'clashing' }];
    const rev = this.commit({ ...this.filesOf(tip.tree), main: `at ${mark}`, ...trouble[pick % 3] }, tip.commit);
    this.main.push(rev);
    return rev;
  }

  mergeMain({ source, onto }: SyncRequest): BaseMerge | undefined {
    const upstream = (
      source.ordered ? this.main.find(({ commit }) => commit === source.revision) : this.main.at(-1)
    ) as Rev;
    const place = ({ commit }: Rev) => this.main.findIndex((rev) => rev.commit === commit);
    if (place(upstream) <= place(this.merged)) return undefined;
    const outcome = this.merge(this.merged, onto, upstream);
    return 'rev' in outcome
      ? { upstream, rev: outcome.rev, conflicts: [] }
      : { upstream, rev: outcome.marked as Rev, conflicts: outcome.conflicts };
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
    if (this.branch.at(-1)?.commit === landing.parent.commit) {
      this.branch.push(rev);
      this.merged = landing.merged ?? this.merged;
    }
    if (!this.hasLanded(landing)) throw new Refused('environment', 'the branch was moved', 'put it back');
    return rev;
  }
}
