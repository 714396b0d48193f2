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

/** The state of the run's workflows. */
export interface WorkflowState {
  councilSessions: Dict<CouncilSession>;
  /** The slots of the T3 tasks that are waiting for the council. */
  referred: Trie<number>;
  /** The `seq` at which the user last added, changed or removed a task, and of the council's last question to a person. */
  reshapedAt: number;
  personAskedAt: number;

  missions: Dict<Mission>;
  openMissions: string[];
  failedMissions: string[];
  /** The mission of each unit, and the unit that fulfils each assertion. */
  units: Dict<string>;
  fulfillers: Dict<string>;

  /** By slot: the work that each task's last verdict was about. */
  changes: Trie<Work>;
  /** The slots of the tasks that have had a verdict since their last assessment. */
  unassessed: Trie<number>;
  assessments: Trie<Assessment>;
  /** The part of the run's spend that went to lenses. */
  lensSpend: Spend;

  publication?: Publication;
}

export function initialWorkflowState(): WorkflowState {
  return {
    councilSessions: emptyDict(),
    referred: emptyTrie(),
    reshapedAt: 0,
    personAskedAt: 0,
    missions: emptyDict(),
    openMissions: [],
    failedMissions: [],
    units: emptyDict(),
    fulfillers: emptyDict(),
    changes: emptyTrie(),
    unassessed: emptyTrie(),
    assessments: emptyTrie(),
    lensSpend: NO_SPEND,
  };
}

/** The effects that workflows request, besides agent calls and trials. */
export type WorkflowRequest = PublishRequest | InspectionRequest | SyncRequest;

/** `undefined` if the task changed nothing. */
export function changeOf(state: State, task: Task): Work | undefined {
  return trieGet(state.workflows.changes, task.slot);
}

/** All the sessions or missions, the earliest first. For reports only: it is too slow to call at each step. */
export function inOrder<V extends { readonly seq: number }>(dict: Dict<V>): V[] {
  return dictValues(dict).sort((a, b) => a.seq - b.seq);
}

export function allMilestones(state: State): Milestone[] {
  return inOrder(state.workflows.missions).flatMap(({ milestones }) => milestones);
}
