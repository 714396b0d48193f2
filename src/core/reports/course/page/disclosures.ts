import { oneLine } from '../../../base/text.js';
import type { Disclosure } from '../../audit/disclosures.js';
import { isCaveat, kindName } from '../../summary/caveats.js';
import { chip, code, html, list, type Markup, sentence } from './markup.js';

const TEXT_CHARS = 1000;

export function disclosureList(disclosures: readonly Disclosure[], own?: string): Markup | undefined {
  const rows = disclosures.map((disclosure) => {
    const { kind, task, text, line } = disclosure;
    const where = task !== undefined && task !== own && code(task);
    return html`<div class="row">
        ${chip(kindName(kind), isCaveat(disclosure) ? 'warn' : 'plain')}${where}<small>journal line ${line}</small>
      </div>
      <p>${sentence(oneLine(text, TEXT_CHARS))}</p>`;
  });
  return list(rows, 'entries');
}
