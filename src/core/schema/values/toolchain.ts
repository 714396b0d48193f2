import * as z from 'zod';
import { Argv } from '../../base/primitives.js';

export const Language = z.enum(['node', 'python', 'go', 'rust', 'php']);
export type Language = z.infer<typeof Language>;

/** The project's commands, resolved once and frozen, so that the tree under test cannot choose its own gates. */
export const Toolchain = z.strictObject({
  /** Absent when `gates` names every command and no stack is given. */
  stack: z.string().optional(),
  language: Language.optional(),
  /** Absent when the project has no build step. */
  build: Argv.optional(),
  test: Argv,
  /** Some stacks lint and check the formatting. Empty when the project has no linter. */
  lint: z.array(Argv),
  /** More gates, which run in this order after lint. */
  checks: z.array(z.strictObject({ name: z.string(), argv: Argv })).optional(),
  type: Argv.optional(),
  /** A glob of the JUnit XML files that the test command writes, for a runner that alembic does not know. */
  testReport: z.string().optional(),
  /** Absent: decided by the lock file of each tree. Empty: none. */
  setup: z.array(z.string()).optional(),
  /** Installers that neither the project nor its user had. If work adds a lock file of one, set-up stays as it was. */
  absentInstallers: z.array(z.string()).optional(),
  /** The patterns of `.worktreeinclude`: ignored files of the user's checkout that every worktree gets. */
  worktreeInclude: z.array(z.string()).optional(),
});
export type Toolchain = z.infer<typeof Toolchain>;
