const MiB = 1024 * 1024;

/** Each is far above real use. They are listed for users in docs/limits.md. */
export const LIMITS = {
  /** A DAG, config, goal, contract, plan, spec or verdict file. */
  fileBytes: 16 * MiB,
  tasks: 50_000,
  nesting: 64,
  /** Values in one file once its YAML aliases are expanded. */
  values: 1_000_000,
  journalLineBytes: 64 * MiB,
  /** What one gate or agent may print. */
  outputBytes: 1024 * MiB,
  /** The part of an agent's stdout that is its answer. The log keeps the rest. */
  answerBytes: 8 * MiB,
  mcpRequestBytes: 10 * MiB,
  concurrency: 256,
  /** Of one attempt, in best-of-N. */
  candidates: 1000,
  /** Node's timers cannot count further. */
  timeoutSeconds: 2_000_000,
} as const;
