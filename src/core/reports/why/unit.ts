import { oneLine } from '../../base/text.js';
import { missionNamed, missionWith } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import { runObstacle } from './waiting.js';

/** A plan's unit becomes a task only when its milestone starts. `undefined` if there is no such unit. */
export function whyUnit(state: State, id: string): string[] | undefined {
  const name = missionWith(state, id);
  const mission = name === undefined ? undefined : missionNamed(state, name);
  const own = mission?.milestones.find(({ units }) => units.some((unit) => unit.id === id));
  if (!mission || !own || own.started) return undefined;
  const current = mission.milestones[mission.current];
  const cause = current && current !== own ? `waits for milestone ${current.id} to pass` : 'has not started';
  const failure = mission.ending?.failure;
  const obstacle = failure === undefined ? runObstacle(state) : `the mission failed: ${oneLine(failure, 400)}`;
  return [`${id} is not a task yet, because its milestone ${own.id} ${cause}${obstacle ? `, and ${obstacle}` : ''}.`];
}
