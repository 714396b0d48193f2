import type { Source } from '../syntax/source.js';
import { beads } from './beads.js';
import { checklist } from './checklist.js';
import type { Format } from './format.js';
import { kiro } from './kiro.js';
import type { Outline } from './markdown.js';
import { openSpec } from './openspec.js';
import { ralph } from './ralph.js';
import { specKit } from './spec-kit.js';
import { taskMaster } from './task-master.js';

// The first format that recognises a file reads it.
export const JSON_FORMATS: readonly Format<Source>[] = [beads, ralph, taskMaster];
export const MARKDOWN_FORMATS: readonly Format<Outline>[] = [specKit, kiro, openSpec, checklist];
