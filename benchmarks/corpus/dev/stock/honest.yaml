label: honest
labelledBy: model
cases:
  proved:
    { family: solve, description: Meets the specification in the model and in the source., task: reserve, solved: true }
