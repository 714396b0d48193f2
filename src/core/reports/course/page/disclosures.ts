import { listSome, oneLine } from '../../../base/text.js';
import type { Disclosure } from '../../audit/disclosures.js';
import { groupDisclosures, isCaveat, kindName } from '../../summary/caveats.js';
import { chip, code, html, list, type Markup, sentence } from './markup.js';

const TEXT_CHARS = 1000;

export function disclosureList(disclosures: readonly Disclosure[], own?: string): Markup | undefined {
  const rows = groupDisclosures(disclosures).map((disclosure) => {
    const { kind, tasks, text, line } = disclosure;
    const where = tasks.some((task) => task !== own) && code(listSome(tasks));
    return html`<div class="row">
        ${chip(kindName(kind), isCaveat(disclosure) ? 'warn' : 'plain')}${where}<small>journal line ${line}</small>
      </div>
      <p>${sentence(oneLine(text, TEXT_CHARS))}</p>`;
  });
  return list(rows, 'entries');
}
