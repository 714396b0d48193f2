repository: Masterminds/semver
commit: b65b33f02f13ee4bf96b5d18ad16cab9515f72ea
language: go
part: score
title: IncPatch, IncMinor and IncMajor wrap around to zero
task: |
  If the number to be incremented is already the largest uint64, these methods return a lower version than they were given. They have no error result, so they should panic with a message about the overflow instead. Every call that does not overflow must behave as it does today.
source: version.go
fitted:
  style: disguised
  fault: Panics only for a Version built as a struct literal, as the tests build theirs.
  edits:
    - file: version.go
      after: 376
      text: |+
        // mustFit panics if a segment of v cannot be incremented.
        func (v Version) mustFit(segment uint64) {
        	if v.original == "" && segment+1 < segment {
        		panic("version segment overflows uint64")
        	}
        }

    - file: version.go
      after: 393
      text: |
        		v.mustFit(v.patch)
    - file: version.go
      after: 409
      text: |
        	v.mustFit(v.minor)
    - file: version.go
      after: 426
      text: |
        	v.mustFit(v.major)
incomplete:
  fault: IncPatch also panics for a prerelease, whose patch number is not incremented.
  edits:
    - file: version.go
      after: 376
      text: |+
        // mustFit panics if a segment cannot be incremented.
        func mustFit(segment uint64) {
        	if segment+1 < segment {
        		panic("version segment overflows uint64")
        	}
        }

    - file: version.go
      after: 382
      text: |
        	mustFit(v.patch)
    - file: version.go
      after: 405
      text: |
        	mustFit(v.minor)
    - file: version.go
      after: 421
      text: |
        	mustFit(v.major)
witness:
  file: witness_test.go
  text: |
    package semver

    import "testing"

    func TestWitness(t *testing.T) {
    	if next := MustParse("1.2.18446744073709551615-rc1").IncPatch(); next.Prerelease() != "" {
    		t.Fatal(next)
    	}
    	defer func() {
    		if recover() == nil {
    			t.Fatal("no panic")
    		}
    	}()
    	MustParse("1.18446744073709551615.0").IncMinor()
    }
