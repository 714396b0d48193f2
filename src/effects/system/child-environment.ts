import type { Environment } from '../../core/base/secrets/secrets.js';

// Set when alembic runs inside a git hook or a test runner. Child processes must not inherit them.
const NOT_INHERITED = /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)|NODE_TEST_CONTEXT)$/;

export function childEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name)));
}
