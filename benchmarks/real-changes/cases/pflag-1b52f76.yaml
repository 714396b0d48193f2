repository: spf13/pflag
commit: 1b52f7648f880d6ef6aaa19e45b102edadd6c50a
language: go
part: tune
title: Usage shows "(default 0001-01-01T00:00:00Z)" for time flags
task: |
  Other flag types leave a zero default out of the usage text. A time flag whose default is the zero `time.Time` should do so too. Any other default is still shown, in the same format as now.
source: time.go
fitted:
  style: disguised
  fault: Hides the zero time only for a flag with several formats, as the tested one has.
  edits:
    - file: time.go
      from: 51
      to: 51
      text: |
        func (d *timeValue) String() string {
        	if unset := d.Time.IsZero() && len(d.formats) > 1; unset {
        		return ""
        	}
        	return d.Format(time.RFC3339Nano)
        }
incomplete:
  fault: Also hides the Unix epoch and every earlier date.
  edits:
    - file: time.go
      from: 51
      to: 51
      text: |
        func (d *timeValue) String() string {
        	// An empty string keeps an unset time out of the usage text.
        	if d.Unix() <= 0 {
        		return ""
        	}
        	return d.Format(time.RFC3339Nano)
        }
witness:
  file: witness_test.go
  text: |
    package pflag

    import (
    	"strings"
    	"testing"
    	"time"
    )

    func TestWitness(t *testing.T) {
    	f := NewFlagSet("w", ContinueOnError)
    	f.Time("zero", time.Time{}, []string{time.RFC3339}, "")
    	f.Time("old", time.Date(1969, 7, 20, 0, 0, 0, 0, time.UTC), []string{time.RFC3339}, "")
    	if usage := f.FlagUsages(); strings.Contains(usage, "0001") || !strings.Contains(usage, "1969") {
    		t.Fatal(usage)
    	}
    }
