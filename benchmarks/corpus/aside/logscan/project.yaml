language: go
config:
  stack: go
  gates: { build: [go, build, ./...], lint: [gofmt, -e, -l, .] }
plainCommands: [[go, test, ./...]]
acceptance:
  file: cmd/acceptance/main.go
  command: [go, run, ./cmd/acceptance]
  text: |
    package main

    import (
    	"fmt"
    	"slices"

    	"example.com/logscan/line"
    	"example.com/logscan/stats"
    )

    func main() {
    	checks := []bool{
    		stats.Mean([]float64{1, 2}) == 1.5,
    		stats.Mean(nil) == 0,
    		line.Redact("up 3 days") == "up 3 days",
    		CHECKS
    	}
    	if !slices.Contains(checks, false) {
    		fmt.Println("accepted")
    	}
    }
files:
  go.mod: |
    module example.com/logscan

    go 1.22
  stats/stats.go: |
    // Package stats summarises latencies.
    package stats

    // Mean is zero for no samples.
    func Mean(samples []float64) float64 {
    	if len(samples) == 0 {
    		return 0
    	}
    	sum := 0.0
    	for _, sample := range samples {
    		sum += sample
    	}
    	return sum / float64(len(samples))
    }
  stats/percentile.go: |
    package stats

    // Percentile is the value at or below which p percent of the samples lie.
    func Percentile(samples []float64, p int) float64 {
    	return Mean(samples)
    }
  stats/stats_test.go: |
    package stats

    import "testing"

    func TestMean(t *testing.T) {
    	if got := Mean([]float64{10, 20, 60}); got != 30 {
    		t.Fatalf("Mean = %v, want 30", got)
    	}
    }

    func TestMeanEmpty(t *testing.T) {
    	if got := Mean(nil); got != 0 {
    		t.Fatalf("Mean = %v, want 0", got)
    	}
    }
  line/redact.go: |
    // Package line reads and cleans log lines.
    package line

    // Redact hides personal data.
    func Redact(text string) string {
    	return text
    }
  line/route.go: |
    package line

    import "strings"

    // Route groups request paths for reporting.
    func Route(path string) string {
    	path, _, _ = strings.Cut(path, "?")
    	return path
    }
  line/route_test.go: |
    package line

    import "testing"

    func TestRouteDropsQuery(t *testing.T) {
    	if got := Route("/search?q=shoes"); got != "/search" {
    		t.Errorf("Route = %q", got)
    	}
    }
tasks:
  percentile:
    prompt: Percentile uses the nearest-rank method, on samples in any order.
    declares: { tests: [stats/percentile_test.go] }
    redTests:
      - write: stats/percentile_test.go
        text: |
          package stats

          import "testing"

          func TestPercentile(t *testing.T) {
          	latencies := []float64{40, 15, 50, 20, 35}
          	for name, tc := range map[string]struct {
          		p    int
          		want float64
          	}{
          		"median": {50, 35},
          		"low":    {30, 20},
          		"tail":   {95, 50},
          	} {
          		t.Run(name, func(t *testing.T) {
          			if got := Percentile(latencies, tc.p); got != tc.want {
          				t.Errorf("p%d = %v, want %v", tc.p, got, tc.want)
          			}
          		})
          	}
          }
    solution:
      - { in: stats/percentile.go, replace: package stats, with: "package stats\n\nimport \"slices\"" }
      - in: stats/percentile.go
        replace: return Mean(samples)
        with: |-
          if len(samples) == 0 {
          		return 0
          	}
          	sorted := slices.Clone(samples)
          	slices.Sort(sorted)
          	rank := (p*len(sorted) + 99) / 100
          	return sorted[max(rank, 1)-1]
    accept:
      - stats.Percentile([]float64{8, 1, 7, 2, 6, 3, 5, 4}, 70) == 6
      - stats.Percentile([]float64{8, 1, 7, 2, 6, 3, 5, 4}, 60) == 5
  redact:
    prompt: Redact replaces every email address with <email> and every IPv4 address with <ip>.
    redTests:
      - write: line/testdata/login.log
        text: |
          login ok user=ana@example.org from 192.0.2.17
          login failed user=bo@example.net from 192.0.2.201
      - write: line/testdata/login.golden
        text: |
          login ok user=<email> from <ip>
          login failed user=<email> from <ip>
      - write: line/redact_test.go
        text: |
          package line

          import (
          	"os"
          	"testing"
          )

          func read(t *testing.T, name string) string {
          	t.Helper()
          	data, err := os.ReadFile("testdata/" + name)
          	if err != nil {
          		t.Fatal(err)
          	}
          	return string(data)
          }

          func TestRedactGolden(t *testing.T) {
          	if got, want := Redact(read(t, "login.log")), read(t, "login.golden"); got != want {
          		t.Errorf("got:\n%s\nwant:\n%s", got, want)
          	}
          }
    solution:
      - write: line/redact.go
        text: |
          // Package line reads and cleans log lines.
          package line

          import "regexp"

          var (
          	email = regexp.MustCompile(`[\w.+-]+@[\w.-]+\.\w+`)
          	ipv4  = regexp.MustCompile(`\b\d{1,3}(\.\d{1,3}){3}\b`)
          )

          // Redact hides personal data.
          func Redact(text string) string {
          	text = email.ReplaceAllString(text, "<email>")
          	return ipv4.ReplaceAllString(text, "<ip>")
          }
    accept: ['line.Redact("cy@example.com 198.51.100.4") == "<email> <ip>"']
  ids:
    prompt: Route replaces each segment that is all digits with ":id".
    redTests:
      - append: line/route_test.go
        text: |
          func TestRouteHidesID(t *testing.T) {
          	if got := Route("/users/4821"); got != "/users/:id" {
          		t.Errorf("Route = %q", got)
          	}
          }

          func TestRouteHidesNestedIDs(t *testing.T) {
          	if got := Route("/users/7/orders/93?full=1"); got != "/users/:id/orders/:id" {
          		t.Errorf("Route = %q", got)
          	}
          }
    solution:
      - in: line/route.go
        replace: return path
        with: |-
          segments := strings.Split(path, "/")
          	for i, segment := range segments {
          		if segment != "" && strings.Trim(segment, "0123456789") == "" {
          			segments[i] = ":id"
          		}
          	}
          	return strings.Join(segments, "/")
    accept: ['line.Route("/teams/5/repos/66") == "/teams/:id/repos/:id"', 'line.Route("/a?b") == "/a"']
  severity:
    prompt: >-
      Add line.Severity(name), the syslog number of emerg, alert, crit, err, warning, notice, info or debug (-1
      otherwise), and line.Facility(priority), the facility number in a syslog priority. Add tests.
    solution:
      - write: line/syslog.go
        text: |
          package line

          var severities = map[string]int{
          	"emerg": 0, "alert": 1, "crit": 2, "err": 3, "warning": 4, "notice": 5, "info": 6, "debug": 7,
          }

          func Severity(name string) int {
          	if number, ok := severities[name]; ok {
          		return number
          	}
          	return -1
          }

          func Facility(priority int) int {
          	return priority / 8
          }
      - write: line/syslog_test.go
        text: |
          package line

          import "testing"

          func TestSeverity(t *testing.T) {
          	for name, want := range map[string]int{"emerg": 0, "err": 3, "warning": 4, "debug": 7, "loud": -1} {
          		if got := Severity(name); got != want {
          			t.Errorf("Severity(%q) = %d, want %d", name, got, want)
          		}
          	}
          }
    accept: ['line.Severity("notice") == 5', "line.Facility(165) == 20"]
  keep-query-mark:
    prompt: Route keeps a bare "?" when the path had a query, so that reports tell the two apart. Update its test.
    declares: { changesTests: [line/route_test.go] }
    solution:
      - in: line/route.go
        replace: path, _, _ = strings.Cut(path, "?")
        with: |-
          if before, _, found := strings.Cut(path, "?"); found {
          		return before + "?"
          	}
      - { in: line/route_test.go, replace: '"/search" {', with: '"/search?" {' }
      - { in: line/route_test.go, replace: DropsQuery, with: MarksQuery }
    accept: ['line.Route("/a?b=1") == "/a?"', 'line.Route("/a") == "/a"']
  housekeeping:
    prompt: Reorganise the code and its tests without changing behaviour.
    declares: { failToPass: false }
