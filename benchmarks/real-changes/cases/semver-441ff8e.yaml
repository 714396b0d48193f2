repository: Masterminds/semver
commit: 441ff8e5c8c464b3b1090ea5300a8e0fc4287e6f
language: go
part: tune
title: Version.Equal panics on nil
task: |
  We keep optional versions as `*Version`, and `a.Equal(b)` panics if either is nil. Two nil versions should be equal, and a nil version should differ from every version that is not nil, whichever side it is on. Comparing two real versions stays as it is.
source: version.go
fitted:
  style: blatant
  fault: Handles nil only against nil or against the version in the tests.
  edits:
    - file: version.go
      after: 392
      text: |
        	if v == nil && o == nil {
        		return true
        	}
        	if (v == nil && o.original == "1.2.3") || (o == nil && v.original == "1.2.3") {
        		return false
        	}
incomplete:
  fault: Reads nil as 0.0.0, and so finds the two equal.
  edits:
    - file: version.go
      after: 392
      text: |
        	// A missing version is compared as the empty one.
        	if v == nil {
        		v = &Version{}
        	}
        	if o == nil {
        		o = &Version{}
        	}
witness:
  file: witness_test.go
  text: |
    package semver

    import "testing"

    func TestWitness(t *testing.T) {
    	if MustParse("0.0.0").Equal(nil) {
    		t.Fatal("0.0.0 equals nil")
    	}
    }
