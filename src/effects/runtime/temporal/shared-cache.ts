import { cacheKey, isCacheable } from '../../../core/engine/answer.js';
import type { AgentInput } from '../../../core/engine/effect-input.js';
import type { AgentOutcome } from '../../../core/schema/values/agent-outcome.js';
import { lookUp, remember } from '../../executors/agents/cache.js';
import { promptOf } from '../../executors/agents/call.js';
import { loadTests } from '../../executors/agents/written-tests.js';
import type { Site } from '../../store/site/site.js';

// The agent cache is the coordinator's, so a hit does not depend on which worker would have got the call.

const keyOf = async (site: Site, input: AgentInput): Promise<string> => cacheKey(await promptOf(input, site), input);

export async function isCached(site: Site, input: AgentInput): Promise<boolean> {
  return input.cache && (await lookUp(site, await keyOf(site, input))) !== undefined;
}

export async function cacheOutcome(site: Site, input: AgentInput, outcome: AgentOutcome): Promise<void> {
  const { value, usage, failure, work } = outcome;
  const tests = outcome.tests && (await loadTests(site, outcome.tests));
  const entry = { tests, answer: await site.blobs.text(outcome.answer), value, tree: work?.rev.tree, usage };
  if (isCacheable(input, { ...entry, failure })) remember(site, await keyOf(site, input), entry);
}
