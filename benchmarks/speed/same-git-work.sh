#!/bin/sh
# The git work of landing tasks one after another, with no journal, evidence or recovery.
# Usage: same-git-work.sh TASKS FOLDER
set -e
repo=$PWD agent=$2/agent check=$2/check branch=refs/heads/script-$$
head=$(git rev-parse HEAD)
git update-ref "$branch" "$head"
[ -d "$agent" ] || { git worktree add -q --detach "$agent"; git worktree add -q --detach "$check"; }

for n in $(seq "$1"); do
  cd "$agent"
  git reset -q --hard "$head"
  git clean -ffdxq
  sh -c "echo done > t$n.txt"
  git add -A
  tree=$(git write-tree)
  work=$(git commit-tree "$tree" -p "$head" -m "Work on t$n")
  git update-ref "refs/work/$$-t$n" "$work"
  git diff-tree -r -p "$head" "$work" >"$2/t$n.patch"

  cd "$check"
  git reset -q --hard "$work"
  git clean -ffdxq
  for _ in build test lint; do env true; done

  cd "$repo"
  landed=$(git commit-tree "$tree" -p "$head" -m "t$n")
  git update-ref "$branch" "$landed" "$head"
  head=$landed
done
