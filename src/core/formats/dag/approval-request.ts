// Unknown keys are tolerated, but one that asks for a person must not be: its task would run unattended.
import { PARKING_MARKERS, type TaskDefinition, tierAsTyped } from '../../schema/values/task-definition.js';
import type { Path } from '../syntax/source.js';

export const HOW_TO_ASK = 'remove it, and give each task that a person must approve `tier: T4`';

const APPROVAL = /^(?:approvals?|approve|approvers?|signoff|hitl)$/;
/** These ask for a person only among `FILLER` words: `needs_human` does, and `human_readable` does not. */
const PERSON = /^(?:human|manual|person|confirm|confirmation|consent|gated)$/;
const FILLER =
  /^(?:requires?|required|needs?|needed|must|wait|await|ask|is|by|for|in|the|loop|user|before|first|start|run|gate|review|check|only|step|input)$/;
const DEMAND = /^(?:requires?|required|needs?|needed|must|mandatory|always)$/;
/** `auto_approve: false` asks, and `auto_approve: true` does not. */
const NEGATION = /^(?:auto|skip|no|without)$/;
const YES = /^(?:true|yes|on|1|required?|needed|mandatory|always|manual|human|pending)$/i;
const NO = /^(?:|false|no|off|0|none|never|null|optional|auto|automatic|not[-_ ]?(?:required|needed))$/i;

function wordsOf(key: string): string[] {
  const spaced = key.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced.replace(/sign[-_ ]off/, 'signoff').match(/[a-z]+/g) ?? [];
}

/** YAML gives maps, and plans give objects. */
function entriesOf(value: unknown): [unknown, unknown][] {
  if (value instanceof Map || Array.isArray(value)) return [...value.entries()];
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

const textOf = (value: unknown): string => (typeof value === 'object' ? '' : String(value ?? '').trim());

function saysNo(value: unknown): boolean {
  const entries = entriesOf(value);
  if (entries.length === 0) return NO.test(textOf(value));
  return entries.some(([key, inner]) => /^(?:required?|enabled)$/i.test(String(key)) && NO.test(textOf(inner)));
}

function asksForPerson(key: string, value: unknown): boolean {
  const words = wordsOf(key);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (words.includes('tier')) return ['T3', 'T4'].includes(tierAsTyped(textOf(value)));
  if (words.join() === 'markers') {
    const markers = [value].flat().flatMap((item) => wordsOf(textOf(item)));
    return markers.some((marker) => PARKING_MARKERS.includes(marker));
  }
  const isOnlyAbout = (...patterns: RegExp[]): boolean =>
    words.every((word) => [...patterns, FILLER].some((pattern) => pattern.test(word)));
  if (!has(APPROVAL)) {
    const isAboutPerson = has(PERSON) || (words.includes('review') && has(DEMAND));
    return isAboutPerson && isOnlyAbout(PERSON) && YES.test(textOf(value));
  }
  if (has(NEGATION)) return textOf(value) !== '' && saysNo(value);
  // `approval: the CTO` asks, where `approval_notes: see the wiki` only informs.
  return isOnlyAbout(APPROVAL, PERSON) || has(DEMAND) ? !saysNo(value) : YES.test(textOf(value));
}

/** The path of the first key, among these unknown ones or nested in them, that asks for a person's approval. */
export function findApprovalRequest(unknown: Iterable<readonly [unknown, unknown]>): Path | undefined {
  for (const [key, value] of unknown) {
    const step = typeof key === 'number' ? key : String(key);
    if (typeof step === 'string' && asksForPerson(step, value)) return [step];
    const inner = findApprovalRequest(entriesOf(value));
    if (inner) return [step, ...inner];
  }
  return undefined;
}

export const ignoredRequest = (path: Path): string => `"${path.join('.')}" would be ignored, so nobody would be asked`;

/** Whether the task already asks for approval in a supported way, so that an unsupported key beside it is harmless. */
export function asksProperly({ tier, markers }: Pick<TaskDefinition, 'tier' | 'markers'>): boolean {
  return tier === 'T4' || (markers ?? []).some((marker) => PARKING_MARKERS.includes(marker));
}
