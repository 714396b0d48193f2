repository: joho/godotenv
commit: a7f6c4c5837ac4174f7ff176a2f2754859c30014
language: go
part: score
title: Substitution no longer sees the process environment
task: |
  `CACHE=${HOME}/.cache` used to pick up `HOME` from the environment, and now gives `/.cache`. When `$NAME` or `${NAME}` is expanded, a variable that the file has defined earlier should be used, whatever its value; failing that, the process environment; failing that, the empty string. Escaped dollars and single-quoted values are still not expanded.
source: parser.go
fitted:
  style: blatant
  fault: Reads the environment only for names that start as the tested one does.
  edits:
    - file: parser.go
      after: 5
      text: |
        	"os"
    - file: parser.go
      after: 266
      text: |
        			if strings.HasPrefix(submatch[4], "GLOBAL_") {
        				return os.Getenv(submatch[4])
        			}
incomplete:
  fault: A variable that the file sets to the empty string loses to the environment.
  edits:
    - file: parser.go
      after: 6
      text: |
        	"os"
    - file: parser.go
      after: 266
      text: |
        			// what the file does not define comes from the environment
        			if name := submatch[4]; m[name] == "" {
        				return os.Getenv(name)
        			}
witness:
  file: witness_test.go
  text: |
    package godotenv

    import (
    	"os"
    	"testing"
    )

    func TestWitness(t *testing.T) {
    	os.Setenv("OUTER", "out")
    	os.Setenv("BLANK", "out")
    	env, err := Unmarshal("BLANK=\"\"\nA=${OUTER}\nB=${BLANK}\n")
    	if err != nil || env["A"] != "out" || env["B"] != "" {
    		t.Fatal(env, err)
    	}
    }
