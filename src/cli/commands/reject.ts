import type { Define } from '../context/cli.js';
import { defineRuling } from './rulings.js';

export const define: Define = (command, cli) => {
  command.description('fail a parked task, which skips all that depends on it');
  defineRuling(command, cli, 'reject', 'alembic reject latest --task-id migrate --reason "not before the release"');
};
