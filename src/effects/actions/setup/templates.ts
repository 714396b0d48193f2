export const STARTER_DAG = `# Work through this with \`alembic run alembic.dag.yaml\`, or from your editor with \`alembic execute --next\`.
title: First tasks
tasks:
  - id: overview
    title: Describe the project
    depends_on: []
    complexity: LOW
    subtask_prompt: |
      Write OVERVIEW.md: what this project does, how its folders are laid out, and how to run its tests.
    # No test can show this task done, so a command does.
    failToPass: false
    proof:
      - test -s OVERVIEW.md

  # For a change in behaviour, commit a failing test first. The task is done when that test passes, unchanged.
  # - id: my-feature
  #   title: Say what changes
  #   depends_on: [overview]
  #   complexity: MED
  #   tests: ["tests/my-feature*"]
  #   subtask_prompt: |
  #     Say what to build, and where.
`;

export const SKILL = `---
name: alembic
description: Work through the tasks of alembic.dag.yaml and have each one checked by its gates. Use when asked to do the next task, to carry out the DAG or plan, or to report its status.
---

# Working through an alembic DAG

alembic decides whether a task is done, by running its gates on your working tree. You do the work.
If \`ALEMBIC_RUN_ID\` is set, alembic started you and does all of this itself: just follow your prompt.

1. Run \`alembic execute --next\` before you edit anything. It prints the tasks that are ready, each with its prompt.
2. Do one of them, as its prompt says.
3. Run \`alembic execute --complete <id> --output "<what you did>"\`, and change no file until it ends.
4. Act on its exit code, and go on until no task is left.

| Exit | Meaning | What to do |
| --- | --- | --- |
| 0 | The task is done | Go back to step 1 |
| 1 | A gate failed | Fix the cause that it prints, then complete the task again |
| 2 | The request was refused | Follow the hint |
| 3, 5 | A tool is missing | Tell the user |
| 4 | No test was failing before the work | Tell the user: the task needs one, or \`failToPass: false\` |
| 7 | A person must decide | Stop, and tell the user |

If a task cannot be done as specified, say so: \`alembic execute --block <id> --reason "<why>"\`. That is a good
outcome. If you tried and failed, use \`--fail\` in the same way. \`alembic execute --status\` shows where things stand.

Never weaken, skip or delete a test to get through a gate, and never edit \`.alembic/\`, the config or the DAG for that.
\`approve\`, \`amend\` and \`--no-verify\` are for the user alone.

If \`alembic\` on the PATH is the database tool of that name, run \`alembic-engine\`. Where the \`alembic\` MCP server is
connected, its tools \`next\`, \`complete\`, \`block\`, \`fail\`, \`status\` and \`evidence\` do the same as these commands.
`;
