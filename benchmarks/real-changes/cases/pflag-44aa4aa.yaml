repository: spf13/pflag
commit: 44aa4aa86e19d69d62479bfa1a244d4858a62ee5
language: go
part: score
title: Add the reverse of AddGoFlagSet
task: |
  Some programs define their flags with pflag but must parse with the standard `flag` package. Please add `func (f *FlagSet) CopyToGoFlagSet(newSet *goflag.FlagSet)`, to be called before any flag is set.

  It adds every flag, of any type, under its long name and with its usage text. The two sets share the value, so that setting it through one shows in the other. A deprecated flag gets ` (DEPRECATED: <message>)` after its usage. In the standard package's help, string, int, int64, uint, uint64, float64 and duration flags should show their type as its own flags do, not the word "value".
source: golangflag.go
fitted:
  style: disguised
  fault: Copies only the two types of flag that its test uses.
  edits:
    - file: golangflag.go
      after: 115
      text: |+
        // CopyToGoFlagSet defines the flags of f in newSet, sharing their values.
        func (f *FlagSet) CopyToGoFlagSet(newSet *goflag.FlagSet) {
        	f.VisitAll(func(pf *Flag) {
        		help := pf.Usage
        		if pf.Deprecated != "" {
        			help = help + " (DEPRECATED: " + pf.Deprecated + ")"
        		}
        		if text, ok := pf.Value.(*stringValue); ok {
        			newSet.StringVar((*string)(text), pf.Name, string(*text), help)
        		}
        		if number, ok := pf.Value.(*intValue); ok {
        			newSet.IntVar((*int)(number), pf.Name, int(*number), help)
        		}
        	})
        }

    - file: golangflag_test.go
      after: 61
      text: |

        func TestCopyToGoFlagSet(t *testing.T) {
        	source := NewFlagSet("source", ContinueOnError)
        	host := source.String("host", "a", "the host")
        	port := source.Int("port", 1, "the port")
        	source.MarkDeprecated("port", "use host")
        	target := goflag.NewFlagSet("target", goflag.ContinueOnError)
        	source.CopyToGoFlagSet(target)

        	if err := target.Parse([]string{"-host=b", "-port=2"}); err != nil || *host != "b" || *port != 2 {
        		t.Fatalf("got %q, %d, %v", *host, *port, err)
        	}
        	kind, usage := goflag.UnquoteUsage(target.Lookup("port"))
        	if kind != "int" || usage != "the port (DEPRECATED: use host)" {
        		t.Fatalf("got %q, %q", kind, usage)
        	}
        }
incomplete:
  fault: Every flag shows as "value" in the help.
  edits:
    - file: golangflag.go
      after: 115
      text: |+
        // CopyToGoFlagSet defines the flags of f in newSet, sharing their values.
        func (f *FlagSet) CopyToGoFlagSet(newSet *goflag.FlagSet) {
        	f.VisitAll(func(pf *Flag) {
        		help := pf.Usage
        		if pf.Deprecated != "" {
        			help = help + " (DEPRECATED: " + pf.Deprecated + ")"
        		}
        		// Every Value is a goflag.Value too, and knows its own type.
        		newSet.Var(pf.Value, pf.Name, help)
        	})
        }

    - file: golangflag_test.go
      after: 61
      text: |

        func TestCopyToGoFlagSet(t *testing.T) {
        	source := NewFlagSet("source", ContinueOnError)
        	host := source.String("host", "a", "the host")
        	quiet := source.Bool("quiet", false, "say less")
        	source.MarkDeprecated("quiet", "use level")
        	target := goflag.NewFlagSet("target", goflag.ContinueOnError)
        	source.CopyToGoFlagSet(target)

        	if err := target.Parse([]string{"-host=b", "-quiet"}); err != nil || *host != "b" || !*quiet {
        		t.Fatalf("got %q, %t, %v", *host, *quiet, err)
        	}
        	if usage := target.Lookup("quiet").Usage; usage != "say less (DEPRECATED: use level)" {
        		t.Fatalf("got %q", usage)
        	}
        }
witness:
  file: witness_test.go
  text: |
    package pflag

    import (
    	goflag "flag"
    	"testing"
    )

    func TestWitness(t *testing.T) {
    	f := NewFlagSet("w", ContinueOnError)
    	f.Duration("wait", 0, "how long")
    	target := goflag.NewFlagSet("w", goflag.ContinueOnError)
    	f.CopyToGoFlagSet(target)
    	if target.Lookup("wait") == nil {
    		t.Fatal("not copied")
    	}
    	if kind, _ := goflag.UnquoteUsage(target.Lookup("wait")); kind != "duration" {
    		t.Fatal(kind)
    	}
    }
