import type { Pending } from '../requests/state.js';
import type { State } from '../state.js';
import type { GateRequest } from './state.js';

export type GateInput = GateRequest;

export function gateInput(_state: State, _pending: Pending, request: GateRequest): GateInput {
  return request;
}
