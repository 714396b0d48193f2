import * as z from 'zod';
import { Argv } from '../base/primitives.js';
import { isRefusal, type Refusal } from '../base/refusal.js';
import { didYouMean, likelyMeant } from '../base/spelling.js';
import { isRecord } from '../base/typed-keys.js';
import { PRESETS } from '../schema/values/agent-profile.js';
import { type Board, BoardSpec } from '../schema/values/board.js';
import { CHECK_NAME, isCheckKind } from '../schema/values/gates.js';
import { DEFAULT_SETTINGS, Settings } from '../schema/values/settings.js';
import type { Toolchain } from '../schema/values/toolchain.js';
import { findApprovalRequest, HOW_TO_ASK, ignoredRequest } from './dag/approval-request.js';
import { chosenStack, resolveToolchain } from './stacks/resolve.js';
import { inferStack, type ProjectFacts } from './stacks/stacks.js';
import { parseJsonc } from './syntax/jsonc.js';
import { fault, type Path, reading, type Source } from './syntax/source.js';

const Text = z.string().optional();
const Gate = Argv.optional();
const GateOrNone = z.array(z.string()).optional();

/** The config file, once the defaults are filled in. */
export const Config = z.strictObject({
  stack: Text.describe('Chooses the build, test and lint commands.'),
  structure: Text.describe("DARE's way to name a stack, with the next three."),
  backend: Text,
  frontend: Text,
  mcpLanguage: Text,
  gates: z
    .strictObject({ build: GateOrNone, test: Gate, lint: GateOrNone, type: Gate })
    .optional()
    .describe("Argv lists that replace the stack's commands. `[]` for a project with no build step, or no linter."),
  checks: z.record(z.string(), Argv).optional().describe('More gates, by name. They run in this order, after lint.'),
  testReport: Text.describe('A glob of the JUnit XML files that the test command writes.'),
  setup: z
    .array(z.string())
    .optional()
    .describe('Prepares a fresh worktree. Default: by the lock file. `[]` for none.'),
  ...Settings.shape,
});

/** DARE's keys that mean nothing here, though they look like typos of ours. */
const UNRELATED = ['agent', 'graph', 'guard'];
/** Unknown keys are refused in these sections, where ignoring one would silently turn a safeguard off. */
const CLOSED = ['gates', 'budget', 'sandbox', 'verification', 'agents', 'validator', 'publish'];

type Plain = Record<string, unknown>;

/** Drops unrelated keys, refuses typos, fills in the defaults and accepts enum values in any case. */
function normalise(source: Source, schema: z.core.$ZodType, value: unknown, defaults: unknown, path: Path): unknown {
  if (value === undefined) return defaults;
  if (schema instanceof z.ZodOptional) return normalise(source, schema.unwrap(), value, defaults, path);
  if (schema instanceof z.ZodEnum)
    return schema.options.find((option) => String(option).toLowerCase() === String(value).toLowerCase()) ?? value;
  if (!isRecord(value)) return value;
  if (schema instanceof z.ZodRecord) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        normalise(source, schema.valueType, item, undefined, [...path, key]),
      ]),
    );
  }
  if (!(schema instanceof z.ZodObject)) return value;

  const known = Object.keys(schema.shape);
  for (const key of Object.keys(value).filter((name) => !known.includes(name) && !/^(?:\$|\/\/|_)/.test(name))) {
    const meant = path.length === 0 && UNRELATED.includes(key) ? undefined : likelyMeant(key, known);
    const hint = meant ? `did you mean "${meant}"?` : `the keys here are ${known.join(', ')}`;
    if (meant || CLOSED.includes(String(path[0])))
      fault(source, [...path, key], `unknown key "${[...path, key].join('.')}"`, hint);
  }
  const fallback = isRecord(defaults) ? defaults : {};
  const fields = known.map((key) => [
    key,
    normalise(source, schema.shape[key], value[key], fallback[key], [...path, key]),
  ]);
  return Object.fromEntries(fields.filter(([, item]) => item !== undefined));
}

/** DARE's one `agent`, where it is a program that we can drive. */
function dareAgents(agent: unknown): Plain | undefined {
  if (!isRecord(agent)) return undefined;
  const type = agent.provider ?? agent.driver;
  return type === 'claude' || type === 'codex'
    ? { default: { type, model: agent.model, timeoutSeconds: agent.timeoutSeconds } }
    : undefined;
}

function expandShorthands(file: Plain): Plain {
  const given = file.agents ?? dareAgents(file.agent);
  const typed = ([name, agent]: [string, unknown]): [string, unknown] => [
    name,
    isRecord(agent) ? { type: 'command', ...agent } : agent,
  ];
  const agents = isRecord(given) ? Object.fromEntries(Object.entries(given).map(typed)) : given;
  const sandbox =
    typeof file.sandbox === 'boolean'
      ? { enabled: file.sandbox }
      : isRecord(file.sandbox)
        ? { enabled: true, ...file.sandbox }
        : file.sandbox;
  return { ...file, agents, sandbox };
}

/** The config's `board`, which may be written in all the ways that a plan's may. */
function readBoard(source: Source, typed: unknown): Board | undefined {
  if (typed === undefined) return undefined;
  const { data, error } = BoardSpec.safeParse(typed);
  const [issue] = error?.issues ?? [];
  if (!issue) return data;
  const path = ['board', ...issue.path] as Path;
  return fault(source, path, `${path.join('.')}: ${issue.message}`, 'docs/gates.md shows how to write a board');
}

const SHELL_SYNTAX = /[|&;<>$`*"'\\]|^\w+=/;
const SHELL_OPERATOR = /^(?:&&?|\|\|?|\d?>>?(?:&\d)?)$/;

/** How to write a line of shell as an argv. */
function argvOf(line: string): string {
  return JSON.stringify(SHELL_SYNTAX.test(line) ? ['sh', '-c', line] : line.split(/\s+/));
}

/** With no shell, all after `&&` would be arguments of the first command, which may well ignore them and pass. */
function refuseShellOperators(
  source: Source,
  { gates, checks, setup, agents, publish, notify }: z.infer<typeof Config>,
): void {
  const commands: (readonly [Path, readonly string[] | undefined])[] = [
    ...Object.entries(gates ?? {}).map(([name, argv]) => [['gates', name], argv] as const),
    ...Object.entries(checks ?? {}).map(([name, argv]) => [['checks', name], argv] as const),
    ...Object.entries(agents).map(([name, { command }]) => [['agents', name, 'command'], command] as const),
    [['setup'], setup],
    [['notify'], notify],
    [['publish', 'command'], publish.command],
    [['publish', 'lookup'], publish.lookup],
  ];
  for (const [path, argv = []] of commands) {
    const operator = argv.find((word) => SHELL_OPERATOR.test(word));
    const message = `${path.join('.')} is run with no shell, so "${operator}" would be an argument`;
    if (operator) fault(source, path, message, `write it as ${argvOf(argv.join(' '))}`);
  }
}

/** Reports list a named check beside our own, so its name must not be one of theirs. */
function requireCheckNames(source: Source, names: readonly string[]): void {
  for (const name of names) {
    if (isCheckKind(name))
      fault(source, ['checks', name], `"${name}" is the name of a built-in check`, 'give yours another name');
    if (!CHECK_NAME.test(name)) {
      const hint = 'begin with a letter, and use only letters, digits and . _ : -';
      fault(source, ['checks', name], `${JSON.stringify(name)} cannot be the name of a check`, hint);
    }
  }
}

/** Sections that are not ours, such as DARE's `agent`, have meanings of their own and are not searched. */
function refuseApprovalRequest(source: Source, file: Plain): void {
  if (String(file.defaultTier).toUpperCase() === 'T4') return;
  const others = Object.entries(file).filter(([key, value]) => !Object.hasOwn(Config.shape, key) && !isRecord(value));
  const request = findApprovalRequest(others.filter(([key]) => /^[a-z]/i.test(key)));
  if (request) fault(source, request, ignoredRequest(request), `${HOW_TO_ASK}, or set "defaultTier": "T4"`);
}

function explain(source: Source, issue: z.core.$ZodIssue): never {
  const path = issue.path as Path;
  const typed = issue.input;
  const isLine = issue.code === 'invalid_type' && issue.expected === 'array' && typeof typed === 'string';
  const hint = isLine ? `write it as a list: ${argvOf(typed)}` : 'docs/config.md lists every key and its values';
  return fault(source, path, `${path.join('.')}: ${issue.message.replace(/^Invalid input: /, '')}`, hint);
}

function checkAgreement(source: Source, { agents, verification, publish }: Settings): void {
  if (publish.lookup && !publish.command)
    fault(source, ['publish', 'lookup'], 'publish.lookup has no publish.command to look for', 'add one, or remove it');
  for (const [name, { type, command }] of Object.entries(agents)) {
    const hint = 'give it "command": ["program", "argument"], or a "type" such as claude or codex';
    if (!command && (type === 'command' || type === 'acp'))
      fault(source, ['agents', name], `the agent "${name}" has no command`, hint);
  }
  const examiner = verification.examiner?.agent;
  const known = [...Object.keys(agents), ...PRESETS];
  if (examiner !== undefined && !known.includes(examiner)) {
    const hint = didYouMean(examiner, known, `add it to "agents", or name one of ${known.join(', ')}`);
    fault(source, ['verification', 'examiner', 'agent'], `there is no agent "${examiner}" to examine`, hint);
  }
  for (const [name, { fallback }] of Object.entries(agents)) {
    const others = known.filter((other) => other !== name);
    if (fallback === undefined || others.includes(fallback)) continue;
    const hint = didYouMean(fallback, others, `add it to "agents", or name one of ${others.join(', ')}`);
    fault(source, ['agents', name, 'fallback'], `there is no other agent "${fallback}" to fall back on`, hint);
  }
  const { default: usual, max } = verification.bestOfN;
  if (usual > max)
    fault(
      source,
      ['verification', 'bestOfN', 'default'],
      `bestOfN.default is ${usual}, above its max of ${max}`,
      'raise "max"',
    );
}

export interface Configured {
  readonly settings: Settings;
  readonly toolchain: Toolchain;
}

/** With `infer`, a config that names no stack and no gates gets the stack that the project's files suggest. */
export function parseConfig(name: string, text: string, facts: ProjectFacts, infer = false): Configured | Refusal {
  return reading(() => {
    const source = parseJsonc(name, text);
    if (!isRecord(source.value))
      fault(source, [], 'the config must be a JSON object', 'begin with { "stack": "node" }');
    const written = { ...expandShorthands(source.value), board: readBoard(source, source.value.board) };
    const parsed = Config.safeParse(normalise(source, Config, written, DEFAULT_SETTINGS, []), {
      reportInput: true,
    });
    if (!parsed.success) return explain(source, parsed.error.issues[0] as z.core.$ZodIssue);

    const { stack, structure, backend, frontend, mcpLanguage, gates, checks, testReport, setup, ...settings } =
      parsed.data;
    refuseApprovalRequest(source, source.value);
    checkAgreement(source, settings);
    refuseShellOperators(source, parsed.data);
    requireCheckNames(source, Object.keys(checks ?? {}));
    const named = { stack, structure, backend, frontend, mcpLanguage, gates, checks, testReport, setup };
    const choice = infer && !chosenStack(named) ? { ...named, stack: inferStack(facts) } : named;
    const toolchain = resolveToolchain(choice, facts);
    if (isRefusal(toolchain)) fault(source, [chosenStack(choice)?.key ?? 'gates'], toolchain.message, toolchain.hint);
    return { settings, toolchain };
  });
}

/** For checks that the config asks for, though it does not say whether verification is on. */
export function idleCheckWarnings({ verification }: Settings): string[] {
  if (verification.enabled !== undefined) return [];
  const { heldOut, typeCheck, formal } = verification;
  const asked = Object.entries({ heldOut, typeCheck: typeCheck.enabled, formal: formal.enabled });
  return asked.flatMap(([key, isSet]) =>
    isSet ? `verification.${key} has no effect without "enabled": true in verification, or --verify` : [],
  );
}
