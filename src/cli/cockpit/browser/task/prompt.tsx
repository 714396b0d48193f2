import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { tail } from '../../../../core/base/text.js';
import { fold } from '../../../../core/engine/evolve.js';
import { builderPrompt } from '../../../../core/lifecycle/attempts/prompt.js';
import type { PromptPart } from '../../../../core/schema/events/effects.js';
import { routeOf } from '../../../../core/schema/values/route.js';
import { taskById } from '../../../../core/state/selectors/tasks.js';
import { useAnswer } from '../data/answer.js';
import { type Answer, server } from '../data/server.js';
import { Empty, Problem } from '../parts/notice.js';
import { BlobText, Text } from './blob.js';
import { builderCallOf, type Selection } from './selection.js';

async function joinParts(run: string, parts: readonly PromptPart[]): Promise<Answer<string>> {
  let value = '';
  for (const part of parts) {
    if (typeof part === 'string') {
      value += part;
      continue;
    }
    if (part.asFile) {
      value += '(a file for the agent)';
      continue;
    }
    const answer = await server.blob(run, part.blob);
    if (answer.trouble) return answer;
    value += tail(answer.value.text, part.tail ?? Number.POSITIVE_INFINITY);
  }
  return { value };
}

/**
 * A prompt is recorded when its agent answers. Until then, and for an editor's agent, it is computed from the state.
 */
function ComposedPrompt({ viewModel, id, attempt }: Selection): JSX.Element {
  const parts = useMemo(() => {
    const state = (attempt && fold(viewModel.entries.slice(0, attempt.seq))) ?? viewModel.state;
    return builderPrompt(state, taskById(state, id));
  }, [attempt?.seq ?? viewModel.state]);
  const answer = useAnswer(JSON.stringify(parts), () => joinParts(viewModel.id, parts));
  return (
    <section>
      <h3>{attempt ? 'As composed for this attempt' : 'As it would be composed now'}</h3>
      {answer?.trouble && <Problem trouble={answer.trouble} />}
      {answer?.value && <Text text={answer.value} />}
    </section>
  );
}

export function Prompt(selection: Selection): JSX.Element {
  const { viewModel, id, attempt } = selection;
  const sent = builderCallOf(selection)?.outcome?.prompt;
  if (sent) return <BlobText run={viewModel.id} blob={sent} />;
  if (taskById(viewModel.state, id).definition.prompt === null) return <Empty title="This task only runs its proofs" />;
  if (attempt && !builderCallOf(selection) && routeOf(viewModel.state).drivenBy === 'engine')
    return <Empty title="No agent was called for this attempt" />;
  return <ComposedPrompt {...selection} />;
}
