/**
 * Prints each theorem of a compiled module with the axioms that it depends on. It loads the module as data and does
 * not import it, so no macro or option of the module can change what it prints.
 */
export const AXIOM_CHECK = `
import Lean.Environment
import Lean.Util.FoldConsts
import Lean.Util.Path
import Lean.Data.Json
open Lean

def uses : ConstantInfo → Array Name
  | .thmInfo v => v.type.getUsedConstants ++ v.value.getUsedConstants
  | .defnInfo v => v.type.getUsedConstants ++ v.value.getUsedConstants
  | .opaqueInfo v => v.type.getUsedConstants ++ v.value.getUsedConstants
  | .inductInfo v => v.type.getUsedConstants ++ v.ctors.toArray
  | info => info.type.getUsedConstants

partial def axiomsOf (env : Environment) (name : Name) : StateM (NameMap (Array Name)) (Array Name) := do
  if let some known := (← get).find? name then return known
  modify (·.insert name #[])
  let some info := env.find? name | return #[name]
  let mut found := if info matches .axiomInfo _ then #[name] else #[]
  for used in uses info do
    for one in ← axiomsOf env used do
      unless found.contains one do found := found.push one
  modify (·.insert name found)
  return found

def main (args : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  let subject := args.head!.toName
  let env ← importModules #[{ module := subject }] {}
  let some index := env.getModuleIdx? subject | throw (IO.userError "the module was not loaded")
  let theorems := env.header.moduleData[index.toNat]!.constants.filter (· matches .thmInfo _)
  let rows := theorems.mapM fun info => do
    let axioms ← axiomsOf env info.name
    return Json.mkObj [("name", toString info.name), ("axioms", toJson (axioms.map toString))]
  IO.println (Json.arr (rows.run' {}).run).compress
`;
