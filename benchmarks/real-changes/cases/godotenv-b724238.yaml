repository: joho/godotenv
commit: b724238db6209280ed96a4e04aa2af38063763d9
language: go
part: score
title: A quoted value cannot end in a backslash
task: |
  `DIR="C:\\"` fails with "unterminated quoted value": the closing quote is taken as escaped, although the backslash before it is itself escaped. It should give `C:\`, on any line of a file.

  In a quoted value, a quote is escaped only if an odd number of backslashes stands right before it.
source: parser.go
fitted:
  style: disguised
  fault: Takes the quote as closing only if it is the last byte of the input, as in the test.
  edits:
    - file: parser.go
      from: 167
      to: 168
      text: |
        		// skip an escaped quote, unless nothing is left that could close the value
        		if src[i-1] == '\\' && (i < len(src)-1 || src[i-2] != '\\') {
incomplete:
  fault: Looks back two bytes only, so a quote after three backslashes ends the value.
  edits:
    - file: parser.go
      from: 167
      to: 168
      text: |
        		// skip an escaped quote, unless the backslash is itself escaped
        		if src[i-1] == '\\' && src[i-2] != '\\' {
witness:
  file: witness_test.go
  text: |
    package godotenv

    import "testing"

    func TestWitness(t *testing.T) {
    	env, err := Unmarshal(`A="x\\"` + "\n" + `B="y\\\"z"` + "\n")
    	if err != nil || env["A"] != `x\` || env["B"] != `y\"z` {
    		t.Fatal(env, err)
    	}
    }
