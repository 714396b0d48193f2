import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk/unstable';
import {
  agentErrorOfAcp,
  countEveryRequest,
  readAcpResponse,
  readAcpUpdate,
} from '../../../../core/formats/streams/acp.js';
import { EMPTY_TRANSCRIPT, type Transcript, withFailure } from '../../../../core/formats/streams/transcript.js';
import type { Session } from '../../../../core/schema/values/agent-outcome.js';
import { answerPermission } from './acp-permissions.js';
import { acpProgram } from './acp-presets.js';
import { openConversation } from './acp-session.js';
import type { Reply, Turn } from './adapter.js';
import { promptFor, replyOf, reportChange } from './reply.js';
import { type Connection, supervise } from './supervise.js';

/** Drives any program that speaks the Agent Client Protocol: one process, and one prompt, for each turn. */
export async function acpAdapter(turn: Turn): Promise<Reply> {
  const { advice, argv, env, model } = await acpProgram(turn);
  if (argv.length === 0) {
    const failure = { kind: 'unavailable', message: `${advice.name} has no command`, hint: advice.install } as const;
    return { answer: '', usage: { usd: 0, tokens: 0 }, failure, logFiles: [] };
  }
  const conversation = new Conversation(turn, model);
  const supervised = await supervise(turn, { argv, env }, (line) => conversation.hold(line));
  return replyOf(turn, advice, { ...supervised, transcript: conversation.transcript, resumed: conversation.resumed });
}

class Conversation {
  transcript: Transcript = EMPTY_TRANSCRIPT;
  resumed: Session | undefined;
  /** A later message about a call names only what has changed. */
  private readonly calls = new Map<string, acp.ToolCallUpdate>();

  constructor(
    private readonly turn: Turn,
    private readonly model: string | undefined,
  ) {}

  async hold(line: Connection): Promise<void> {
    const stream = acp.ndJsonStream(Writable.toWeb(line.stdin), Readable.toWeb(line.stdout) as ReadableStream);
    const client = acp
      .client({ name: 'alembic' })
      .onNotification('session/update', ({ params }) => {
        this.onUpdate(params.update);
        if (this.transcript.givenUp) line.stop();
      })
      .onRequest('session/request_permission', ({ params }) => this.onPermission(params));
    try {
      await client.connectWith(stream, (agent) => this.prompt(agent));
    } catch (error) {
      // Any other error is a broken connection, which the process's exit status explains.
      if (error instanceof acp.RequestError && !this.transcript.givenUp)
        this.advance(withFailure(this.transcript, agentErrorOfAcp(error)));
    }
    line.setDone(true);
    line.stdin.end();
  }

  private async prompt(agent: acp.ClientContext): Promise<void> {
    const { sessionId, resumed } = await openConversation(agent, this.turn, this.model);
    this.resumed = resumed;
    this.advance({ ...this.transcript, phase: 'working', sessionId });
    const prompt = [{ type: 'text' as const, text: promptFor(this.turn, resumed) }];
    const response = await agent.request('session/prompt', { sessionId, prompt });
    const isUncounted = this.turn.profile.type === 'opencode' && Object.keys(this.transcript.requests).length === 0;
    const ended = readAcpResponse(this.transcript, response);
    this.advance(isUncounted ? countEveryRequest(ended) : ended);
  }

  private onUpdate(update: acp.SessionUpdate): void {
    const isCall = update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update';
    this.advance(readAcpUpdate(this.transcript, isCall ? this.recall(update) : update));
  }

  private onPermission({ toolCall, options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
    const call = this.recall(toolCall);
    const { granted, response } = answerPermission(this.turn, call, options);
    const denied = [...this.transcript.denied, call.title ?? call.kind ?? 'a tool'];
    if (!granted) this.advance({ ...this.transcript, denied });
    return response;
  }

  private recall(update: acp.ToolCallUpdate): acp.ToolCallUpdate {
    const { kind, title, locations } = this.calls.get(update.toolCallId) ?? {};
    const known = { kind: update.kind ?? kind, title: update.title ?? title, locations: update.locations ?? locations };
    this.calls.set(update.toolCallId, { toolCallId: update.toolCallId, ...known });
    return { ...update, ...known };
  }

  private advance(next: Transcript): void {
    reportChange(this.turn, this.resumed, this.transcript, next);
    this.transcript = next;
  }
}
