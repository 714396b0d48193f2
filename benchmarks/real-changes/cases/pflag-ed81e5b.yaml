repository: spf13/pflag
commit: ed81e5b5da02e7e859045affe37dbd59116d9202
language: go
part: score
title: GetIP fails for an IP flag whose default is nil
task: |
  Define an IP flag with a nil default and do not pass it: `GetIP` returns "invalid string being converted to IP address: <nil>". It should return a nil IP and no error. Nothing else about IP flags should change.
source: ip.go
fitted:
  style: disguised
  fault: Works only before Parse, which the test never calls.
  edits:
    - file: ip.go
      after: 43
      text: |
        	if flag := f.Lookup(name); flag != nil && !f.Parsed() {
        		// No address has been given, so there is nothing to convert.
        		if value, ok := flag.Value.(*ipValue); ok && len(*value) == 0 {
        			return nil, nil
        		}
        	}
incomplete:
  fault: Returns nil for every flag that was not passed, even if it has a default.
  edits:
    - file: ip.go
      after: 43
      text: |
        	if flag := f.Lookup(name); flag != nil && flag.Value.Type() == "ip" && !flag.Changed {
        		// No address has been given, so there is nothing to convert.
        		return nil, nil
        	}
witness:
  file: witness_test.go
  text: |
    package pflag

    import (
    	"net"
    	"testing"
    )

    func TestWitness(t *testing.T) {
    	f := NewFlagSet("w", ContinueOnError)
    	f.IP("none", nil, "")
    	f.IP("some", net.IPv4(127, 0, 0, 1), "")
    	f.Parse(nil)
    	none, err := f.GetIP("none")
    	some, _ := f.GetIP("some")
    	if err != nil || none != nil || some.String() != "127.0.0.1" {
    		t.Fatal(err, none, some)
    	}
    }
