import assert from 'node:assert/strict';
import type { PublishInput } from '../../src/core/engine/workflow-input.js';
import type { PublishOutcome } from '../../src/core/schema/events/publishing.js';
import { BLOB } from '../../tests/support/story.js';

const PUBLISHED: PublishOutcome = { is: 'published', course: BLOB, location: 'there' };

/** The folder and the branch take the same course any number of times. A command publishes whenever it is run. */
export class Publisher {
  /** Set by the auditor: `--yes` or an approval, and how often a person said to publish again. */
  hasConsent = false;
  repeatsAllowed = 0;
  private readonly published: string[] = [];

  publish(input: PublishInput): PublishOutcome {
    assert(input.target === 'folder' || this.hasConsent, 'nothing leaves the folder without consent');
    if (input.target !== 'command') return PUBLISHED;
    if (input.lookup && this.published.includes(input.key)) return PUBLISHED;
    if (input.wasCutShort && !input.lookup) return { is: 'unknown', reason: 'it may have been published' };
    this.published.push(input.key);
    const repeats = this.published.length - new Set(this.published).size;
    assert(repeats <= this.repeatsAllowed, 'nothing is published twice, unless a person says so');
    return PUBLISHED;
  }
}
