repository: spf13/pflag
commit: d25dd242b134a8ca037812921a93cac978b86fd5
language: go
part: score
title: Args() is stale after parsing an empty argument list
task: |
  Call `Parse([]string{"a", "b"})` on a FlagSet and then `Parse` again with no arguments: `Args()` still returns `[a b]`. After each `Parse`, `Args()` and `NArg()` should reflect that call alone, so here there should be none. The rest of what `Parse` does stays the same.
source: flag.go
fitted:
  style: blatant
  fault: Clears only a list of exactly one argument, which is what the test leaves behind.
  edits:
    - file: flag.go
      after: 1160
      text: |
        		if len(f.args) == 1 {
        			f.args = []string{}
        		}
incomplete:
  fault: Returns before the set is marked as parsed.
  edits:
    - file: flag.go
      after: 1157
      text: |

        	if len(arguments) == 0 {
        		// Forget what an earlier call left behind.
        		f.args = []string{}
        		return nil
        	}
    - file: flag.go
      from: 1160
      to: 1163
      text: ""
witness:
  file: witness_test.go
  text: |
    package pflag

    import "testing"

    func TestWitness(t *testing.T) {
    	f := NewFlagSet("w", ContinueOnError)
    	f.Parse(nil)
    	if !f.Parsed() {
    		t.Fatal("not marked as parsed")
    	}
    	f.Parse([]string{"a", "b"})
    	f.Parse(nil)
    	if f.NArg() != 0 {
    		t.Fatal(f.Args())
    	}
    }
