import type { Define } from '../context/cli.js';
import { defineRuling } from './rulings.js';

export const define: Define = (command, cli) => {
  command.description('let a parked task go on; its agent is told your reason');
  defineRuling(command, cli, 'approve', 'alembic approve latest --task-id migrate --reason "checked the backup"');
};
