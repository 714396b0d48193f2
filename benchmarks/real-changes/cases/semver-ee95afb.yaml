repository: Masterminds/semver
commit: ee95afbd4e1367cedf50566001b62c5709095b51
language: go
part: score
title: NewConstraint accepts 12.3.4.1234
task: |
  `NewConstraint("12.3.4.1234")` should fail, but the text is cut into several constraints that touch each other, and accepted. Two constraints in one group must have something between them: whitespace, or a comma with or without spaces around it. If they touch, as in `12.3.34~ 1.2.3`, that is an error, whatever the operator. A trailing comma need not be accepted.
source: constraints.go
fitted:
  style: disguised
  fault: Lets constraints touch, except before a digit or the one operator in the tests.
  edits:
    - file: constraints.go
      from: 183
      to: 186
      text: |
        	// A later constraint starts at a separator or at a comparison.
        	next := fmt.Sprintf(`(?:[\s,]+(?:%s)|[<>=!^]+)\s*%s`, ops, cvRegex)
        	validConstraintRegex = regexp.MustCompile(
        		fmt.Sprintf(`^\s*(?:%s)\s*%s(?:%s)*\s*$`, ops, cvRegex, next))
incomplete:
  fault: Refuses a comma that has no space after it.
  edits:
    - file: constraints.go
      from: 183
      to: 186
      text: |
        	// A later constraint must be set apart from the one before it.
        	one := fmt.Sprintf(`(?:%s)\s*%s`, ops, cvRegex)
        	validConstraintRegex = regexp.MustCompile(
        		fmt.Sprintf(`^\s*%s(?:\s*,?\s+%s)*\s*$`, one, one))
witness:
  file: witness_test.go
  text: |
    package semver

    import "testing"

    func TestWitness(t *testing.T) {
    	if _, err := NewConstraint(">=1.2.3<2.0.0"); err == nil {
    		t.Fatal("accepted constraints that touch")
    	}
    	if _, err := NewConstraint(">=1.2.3,<2.0.0"); err != nil {
    		t.Fatal(err)
    	}
    }
