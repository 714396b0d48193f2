repository: spf13/pflag
commit: 298bcdf4e200c0d9b3818f03c7adaa10192874e4
language: go
part: score
title: UintSlice rejects hexadecimal numbers
task: |
  A `Uint` flag takes `0x10`, but a `UintSlice` flag fails on `--ids=0x1,0x10`. Each element should be read just as a `Uint` flag reads its value, with the same base prefixes. That goes for the command line and for the `Append` and `Replace` methods of the flag's `SliceValue`. Invalid elements are still an error.
source: uint_slice.go
fitted:
  style: disguised
  fault: Reads the digits after 0x as two decimal digits, which is enough for the tested values.
  edits:
    - file: uint_slice.go
      after: 21
      text: |+
        // parseUintElement reads one element, with or without a hex prefix.
        func parseUintElement(text string) (uint64, error) {
        	digits := strings.TrimPrefix(text, "0x")
        	n, err := strconv.ParseUint(digits, 10, 0)
        	if digits != text {
        		n = n/10*16 + n%10
        	}
        	return n, err
        }

    - file: uint_slice.go
      from: 26
      to: 26
      text: |
        		u, err := parseUintElement(d)
    - file: uint_slice.go
      from: 54
      to: 54
      text: |
        	t, err := parseUintElement(val)
incomplete:
  fault: Mends the command line, but not Append and Replace.
  edits:
    - file: uint_slice.go
      from: 26
      to: 26
      text: |
        		// Base 0 takes the base from the prefix, as uintValue does.
        		u, err := strconv.ParseUint(d, 0, strconv.IntSize)
witness:
  file: witness_test.go
  text: |
    package pflag

    import "testing"

    func TestWitness(t *testing.T) {
    	f := NewFlagSet("w", ContinueOnError)
    	ids := f.UintSlice("ids", nil, "")
    	if err := f.Lookup("ids").Value.(SliceValue).Append("0xff"); err != nil || (*ids)[0] != 255 {
    		t.Fatal(err, *ids)
    	}
    }
