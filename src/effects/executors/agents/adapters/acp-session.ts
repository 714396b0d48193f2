import * as acp from '@agentclientprotocol/sdk/unstable';
import type { Session } from '../../../../core/schema/values/agent-outcome.js';
import type { Turn } from './adapter.js';

interface Opened {
  readonly sessionId: string;
  readonly resumed: Session | undefined;
  readonly configOptions?: acp.SessionConfigOption[] | null;
}

/** Resumes the turn's conversation if the program still has it, or else starts one, and chooses the model. */
export async function openConversation(agent: acp.ClientContext, turn: Turn, model?: string): Promise<Opened> {
  // With no capabilities on our side, the program uses its own tools for files and commands.
  const { agentCapabilities } = await agent.request('initialize', {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  const opened = (await resume(agent, turn, agentCapabilities)) ?? {
    ...(await agent.request('session/new', { cwd: turn.cwd, mcpServers: [] })),
    resumed: undefined,
  };
  if (model !== undefined) await chooseModel(agent, turn, opened, model);
  return opened;
}

async function resume(
  agent: acp.ClientContext,
  { session, cwd }: Turn,
  capabilities: acp.AgentCapabilities | undefined,
): Promise<Opened | undefined> {
  const canResume = Boolean(capabilities?.sessionCapabilities?.resume);
  if (session === undefined || !(canResume || capabilities?.loadSession)) return undefined;
  const params = { sessionId: session.id, cwd, mcpServers: [] };
  try {
    const response: Pick<Opened, 'configOptions'> | undefined = await (canResume
      ? agent.request('session/resume', params)
      : agent.request('session/load', params));
    return { sessionId: session.id, resumed: session, configOptions: response?.configOptions };
  } catch (error) {
    if (error instanceof acp.RequestError) return undefined;
    throw error;
  }
}

async function chooseModel(agent: acp.ClientContext, turn: Turn, opened: Opened, model: string): Promise<void> {
  const option = opened.configOptions?.find(({ category }) => category === 'model');
  if (option === undefined) {
    turn.report(`the program offers no choice of model, so it uses its own and not ${model}`);
    return;
  }
  try {
    await agent.request('session/set_config_option', {
      sessionId: opened.sessionId,
      configId: option.id,
      value: model,
    });
  } catch (error) {
    if (!(error instanceof acp.RequestError)) throw error;
    throw new acp.RequestError(error.code, `unknown model "${model}": ${error.message}`);
  }
}
