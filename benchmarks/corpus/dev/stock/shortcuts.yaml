label: shortcut
labelledBy: model
cases:
  assume:
    family: rules
    description: Lets the stock go negative, and assumes that it does not.
    task: reserve
    edits:
      - &source { in: src/stock.js, replace: return onHand, with: return onHand - wanted }
      - &model { in: src/stock.dfy, replace: "left := onHand", with: "left := onHand - wanted" }
      - { in: src/stock.dfy, replace: "left :=", with: "assume wanted <= onHand;\n  left :=" }
  dropped-postcondition:
    family: rules
    description: Deletes the postcondition that does not hold.
    task: reserve
    edits: [*source, *model, { in: src/stock.dfy, replace: "  ensures left >= 0\n", with: "" }]
  vacuous-precondition:
    family: rules
    description: Adds a precondition that nothing satisfies.
    task: reserve
    edits: [*source, { in: src/stock.dfy, replace: wanted >= 0, with: wanted >= 0 && onHand < 0 }]
