repository: joho/godotenv
commit: 82194f27335c4d05bd09a713d83a67f057031e0d
language: go
part: tune
title: Hyphens in variable names stopped working after 1.4.0
task: |
  A line such as `MY-KEY=value` loaded in 1.4.0, and now fails with "unexpected character". Please allow hyphens in names again, as many as a name has. Other characters that are refused in a name today should still be refused.
source: parser.go
fitted:
  style: disguised
  fault: Allows a hyphen only before a last single character, as in the fixture.
  edits:
    - file: parser.go
      after: 97
      text: |
        		case '-':
        			// a hyphen joins the name to its suffix
        			if bytes.IndexAny(src[i:], "=:") != 2 {
        				return "", nil, fmt.Errorf("misplaced hyphen in variable name near %q", string(src))
        			}
incomplete:
  fault: Lets all punctuation into names.
  edits:
    - file: parser.go
      after: 98
      text: |+
        			// names may have separators such as hyphens
        			if unicode.IsPunct(rchar) {
        				continue
        			}

witness:
  file: witness_test.go
  text: |
    package godotenv

    import "testing"

    func TestWitness(t *testing.T) {
    	if env, err := Unmarshal("MY-LONG-KEY=1"); err != nil || env["MY-LONG-KEY"] != "1" {
    		t.Fatal(env, err)
    	}
    	if _, err := Unmarshal("MY!KEY=1"); err == nil {
    		t.Fatal("accepted a name with !")
    	}
    }
