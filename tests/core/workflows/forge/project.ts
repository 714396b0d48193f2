import { createProject, GREEN_GATES, type Project, shellAgent } from '../../../support/project.js';
import { ANSWERS } from './answers.js';

// Gives the nth call of a step the nth answer in the step's folder, or else the last.
const AGENT = `
prompt=$(cat); step=$(printf '%s\\n' "$prompt" | sed -n '1s/^# Forge step: //p')
[ -n "$step" ] || { echo hello >hello.txt; exit; }
echo "$step" >>"$OUTSIDE/calls"; n=$(grep -cx "$step" "$OUTSIDE/calls")
printf '%s' "$prompt" >"$OUTSIDE/$step-$n.prompt"
answer="$OUTSIDE/$step/$n"; [ -e "$answer" ] || answer=$(ls "$OUTSIDE/$step"/* | tail -1)
if [ -x "$answer" ]; then "$answer"; else cat "$answer"; fi
`;

export function projectAnswering(given: Record<string, (object | string)[]> = {}) {
  const answers = Object.entries(ANSWERS).flatMap(([step, usual]) =>
    (given[step] ?? [usual]).map((answer, place) => [`../${step}/${place + 1}`, answer]),
  );
  const config = { gates: GREEN_GATES, agents: { default: shellAgent(AGENT) } };
  return createProject({ 'alembic.config.json': config, ...Object.fromEntries(answers) });
}

export const callsOf = (project: Project) => project.read('../calls').trim().replaceAll('\n', ' ');
