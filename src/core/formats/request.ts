// One task from a person's words, or from a GitHub issue.
import * as z from 'zod';
import { type Refusal, refuse } from '../base/refusal.js';
import { oneLine, plural } from '../base/text.js';
import type { TaskDefinition } from '../schema/values/task-definition.js';

const TITLE_CHARS = 72;

export function taskFromPrompt(text: string): TaskDefinition | Refusal {
  const prompt = text.trim();
  if (prompt === '')
    return refuse('bad-input', 'the prompt is empty', 'say what to do: alembic run -p "fix the login redirect"');
  const [first = ''] = prompt.split('\n');
  return { id: 'task', title: oneLine(first.replace(/^#+ +/, ''), TITLE_CHARS), prompt, dependsOn: [] };
}

const Author = z.object({ login: z.string() }).nullish();

/** The fields that are asked of `gh issue view --json`. */
export const Issue = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().default(''),
  url: z.string().default(''),
  state: z.string().default('OPEN'),
  author: Author,
  comments: z
    .array(
      z.object({
        author: Author,
        authorAssociation: z.string().default('NONE'),
        body: z.string(),
        isMinimized: z.boolean().default(false),
      }),
    )
    .default([]),
});
export type Issue = z.infer<typeof Issue>;

const MAINTAINERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

/** GitHub does not show these, so whoever chose the issue has not read them. */
const visible = (markdown: string): string =>
  markdown
    .replace(/^(```|~~~)[\s\S]*?^\1|`[^`\n]+`|(<!--[\s\S]*?-->)/gm, (text, _, hidden) => (hidden ? '' : text))
    .trim();

/** Anyone can comment on a public issue, and the agent works unattended. So only the author and maintainers count. */
export function taskFromIssue(issue: Issue): { task: TaskDefinition; warnings: string[] } {
  const { number, title, body, url, state, author, comments } = issue;
  const kept = comments.filter(
    (comment) =>
      !comment.isMinimized &&
      (MAINTAINERS.includes(comment.authorAssociation) || (!!author?.login && comment.author?.login === author.login)),
  );
  const paragraphs = [
    `Resolve issue #${number}${url && ` (${url})`}: ${title}`,
    visible(body),
    ...kept.map((comment) => `Comment by ${comment.author?.login ?? 'a maintainer'}:\n\n${visible(comment.body)}`),
  ];
  const prompt = paragraphs.filter(Boolean).join('\n\n');
  const left = comments.length - kept.length;
  const warnings = [
    ...(state === 'OPEN' ? [] : [`issue #${number} is ${state.toLowerCase()}`]),
    ...(left > 0
      ? [`left out ${plural(left, 'comment')}: hidden, or by neither the issue's author nor a maintainer`]
      : []),
  ];
  return { task: { id: `issue-${number}`, title: oneLine(title, TITLE_CHARS), prompt, dependsOn: [] }, warnings };
}
