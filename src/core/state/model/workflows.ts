import { type Dict, dictValues, emptyDict } from '../../base/dict.js';
import { NO_SPEND, type Spend } from '../../base/spend.js';
import { emptyTrie, type Trie, trieGet } from '../../base/trie.js';
import type { Work } from '../../schema/values/agent-outcome.js';
import type { Assessment, InspectionRequest } from './coordinated.js';
import type { CouncilSession } from './council.js';
import type { Milestone, Mission } from './mission.js';
import type { Publication, PublishRequest } from './publishing.js';
import type { State } from './state.js';
import type { SyncRequest } from './sync.js';
import type { Task } from './task.js';

/** What the run's gates keep. */
export interface WorkflowState {
  sittings: Dict<CouncilSession>;
  /** The slots of the T3 tasks that the council has yet to hear. */
  referred: Trie<number>;
  /** The `seq` at which the user last added, changed or removed a task, and of the council's last question to a person. */
  reshapedAt: number;
  personAskedAt: number;

  missions: Dict<Mission>;
  openMissions: string[];
  failedMissions: string[];
  /** The mission of each unit, and the unit that claims each assertion. */
  units: Dict<string>;
  claims: Dict<string>;

  /** By slot: the work that each task's last verdict was about. */
  changes: Trie<Work>;
  /** The slots of the tasks that have had a verdict since their last coordinated review. */
  unreviewed: Trie<number>;
  reviews: Trie<Assessment>;
  /** The part of the run's spend that went to lenses. */
  lensSpend: Spend;

  publication?: Publication;
}

export function initialWorkflowState(): WorkflowState {
  return {
    sittings: emptyDict(),
    referred: emptyTrie(),
    reshapedAt: 0,
    personAskedAt: 0,
    missions: emptyDict(),
    openMissions: [],
    failedMissions: [],
    units: emptyDict(),
    claims: emptyDict(),
    changes: emptyTrie(),
    unreviewed: emptyTrie(),
    reviews: emptyTrie(),
    lensSpend: NO_SPEND,
  };
}

/** The effects that the gates request, besides agent calls and trials. */
export type WorkflowRequest = PublishRequest | InspectionRequest | SyncRequest;

/** `undefined` if the task changed nothing. */
export function changeOf(state: State, task: Task): Work | undefined {
  return trieGet(state.workflows.changes, task.slot);
}

/** All the sittings or missions, the earliest first. It is for views: no step may cost this much. */
export function inOrder<V extends { readonly seq: number }>(dict: Dict<V>): V[] {
  return dictValues(dict).sort((a, b) => a.seq - b.seq);
}

export function allMilestones(state: State): Milestone[] {
  return inOrder(state.workflows.missions).flatMap(({ milestones }) => milestones);
}
