// Stands in for Claude Code. A task takes as many requests as its id ends in, at $0.25 each. It notes every request in
// the bill that it is given, and in the task's file, from which a later call goes on.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [bill, manner, ...argv] = process.argv.slice(2);
const task = process.env.ALEMBIC_TASK_ID;
const hasLimit = manner !== 'heedless' && argv.includes('--max-budget-usd');
const limit = hasLimit ? Number(argv[argv.indexOf('--max-budget-usd') + 1]) : Infinity;
const print = (event) => console.log(JSON.stringify(event));
const done = () => (existsSync(task) ? readFileSync(task).length : 0);

readFileSync(0);
print({ type: 'system', subtype: 'init', session_id: `s${process.pid}`, claude_code_version: '2.1.200' });
let usd = 0;
while (done() < Number(/\d+$/.exec(task)) && usd < limit) {
  usd += 0.25;
  appendFileSync(bill, '$');
  appendFileSync(task, '.');
  const usage = { input_tokens: 50_000, output_tokens: 0 };
  if (manner !== 'quiet') print({ type: 'assistant', message: { id: `m${usd}`, usage, content: [] } });
  await sleep(manner === 'heedless' ? 300 : 5);
}
if (manner === 'hanging') await sleep(600_000);
const subtype = usd < limit ? 'success' : 'error_max_budget_usd';
print({ type: 'result', subtype, is_error: subtype !== 'success', result: 'DONE', total_cost_usd: usd });
