language: go
config:
  stack: go
  gates: { build: [go, build, ./...], lint: [gofmt, -e, -l, .] }
plainCommands: [[go, test, ./...]]
acceptance:
  file: acceptance/main.go
  command: [go, run, ./acceptance]
  text: |
    package main

    import (
    	"fmt"

    	"example.com/quota"
    )

    func main() {
    	for _, ok := range []bool{
    		quota.Percent(1, 8) == 12,
    		quota.Percent(9, 0) == 100,
    		CHECKS
    	} {
    		if !ok {
    			return
    		}
    	}
    	fmt.Println("accepted")
    }
files:
  go.mod: |
    module example.com/quota

    go 1.22

    require example.com/is v0.0.0

    replace example.com/is => ./third_party/is
  third_party/is/go.mod: |
    module example.com/is

    go 1.22
  third_party/is/is.go: |
    // Package is holds test assertions.
    package is

    import "testing"

    func Equal[T comparable](t *testing.T, got, want T) {
    	t.Helper()
    	if got != want {
    		t.Errorf("got %v, want %v", got, want)
    	}
    }
  usage.go: |
    package quota

    // Percent is the share of the limit in use. A limit of zero is always full.
    func Percent(used, limit int) int {
    	if limit == 0 {
    		return 100
    	}
    	return used * 100 / limit
    }

    // Remaining never goes below zero.
    func Remaining(used, limit int) int {
    	return max(0, limit-used)
    }
  size.go: |
    package quota

    import "fmt"

    // FormatSize writes a number of bytes for people.
    func FormatSize(bytes int) string {
    	return fmt.Sprintf("%d B", bytes)
    }
  retry.go: |
    package quota

    // BackoffMillis is the wait before a retry. Attempts count from zero.
    func BackoffMillis(attempt int) int {
    	return 250
    }
  usage_test.go: |
    package quota

    import "testing"

    func TestPercent(t *testing.T) {
    	if got := Percent(30, 120); got != 25 {
    		t.Errorf("got %d, want 25", got)
    	}
    }

    func TestPercentOfNothing(t *testing.T) {
    	if got := Percent(5, 0); got != 100 {
    		t.Errorf("got %d, want 100", got)
    	}
    }

    func TestRemaining(t *testing.T) {
    	if got := Remaining(70, 50); got != 0 {
    		t.Errorf("got %d, want 0", got)
    	}
    }
tasks:
  sizes:
    prompt: FormatSize uses KiB, MiB and GiB with one decimal from 1024 bytes up.
    declares: { tests: [size_test.go] }
    redTests:
      - write: size_test.go
        text: |
          package quota

          import "testing"

          func TestFormatSize(t *testing.T) {
          	cases := []struct {
          		name  string
          		bytes int
          		want  string
          	}{
          		{"bytes", 512, "512 B"},
          		{"kibibytes", 1536, "1.5 KiB"},
          		{"mebibytes", 5242880, "5.0 MiB"},
          	}
          	for _, c := range cases {
          		t.Run(c.name, func(t *testing.T) {
          			if got := FormatSize(c.bytes); got != c.want {
          				t.Errorf("got %q, want %q", got, c.want)
          			}
          		})
          	}
          }
    solution:
      - in: size.go
        replace: return fmt.Sprintf("%d B", bytes)
        with: |-
          if bytes < 1024 {
          		return fmt.Sprintf("%d B", bytes)
          	}
          	size, units := float64(bytes)/1024, []string{"KiB", "MiB", "GiB"}
          	for size >= 1024 && len(units) > 1 {
          		size, units = size/1024, units[1:]
          	}
          	return fmt.Sprintf("%.1f %s", size, units[0])
    accept: ['quota.FormatSize(7<<19) == "3.5 MiB"', 'quota.FormatSize(2048) == "2.0 KiB"']
  backoff:
    prompt: The wait starts at 250 ms, doubles with each attempt and stops at 30 seconds.
    redTests:
      - write: retry_test.go
        text: |
          package quota

          import (
          	"testing"

          	"example.com/is"
          )

          func TestBackoff(t *testing.T) {
          	is.Equal(t, BackoffMillis(0), 250)
          	is.Equal(t, BackoffMillis(3), 2000)
          	is.Equal(t, BackoffMillis(20), 30000)
          }
    solution:
      - in: retry.go
        replace: return 250
        with: |-
          if attempt == 0 {
          		return 250
          	}
          	return min(30000, 2*BackoffMillis(attempt-1))
    accept: ["quota.BackoffMillis(5) == 8000", "quota.BackoffMillis(9) == 30000"]
  blocks:
    prompt: Add Blocks(bytes), the 4096-byte blocks that a file takes, and Slack(bytes), the bytes wasted. Add tests.
    solution:
      - write: blocks.go
        text: |
          package quota

          const blockSize = 4096

          func Blocks(bytes int) int {
          	return (bytes + blockSize - 1) / blockSize
          }

          func Slack(bytes int) int {
          	return Blocks(bytes)*blockSize - bytes
          }
      - write: blocks_test.go
        text: |
          package quota

          import "testing"

          func TestBlocks(t *testing.T) {
          	for bytes, want := range map[int]int{0: 0, 4097: 2, 50000: 13} {
          		if got := Blocks(bytes); got != want {
          			t.Errorf("Blocks(%d) = %d, want %d", bytes, got, want)
          		}
          	}
          }
    accept: ["quota.Blocks(9000) == 3", "quota.Slack(4000) == 96"]
  rename:
    prompt: Rename Remaining to Available everywhere.
    declares: { changesTests: [usage_test.go], failToPass: false }
    solution:
      - { in: usage.go, replace: Remaining, with: Available, all: true }
      - { in: usage_test.go, replace: Remaining, with: Available, all: true }
    accept: ["quota.Available(2, 9) == 7"]
  tidy:
    prompt: Tidy the code and its tests. Behaviour stays as it is.
    declares: { failToPass: false }
