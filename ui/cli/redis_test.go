package cli

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"example.com/ratelab/algos/limiter/redisstore/redistest"
)

func TestRunOnRedis(t *testing.T) {
	const password = "open-sesame"
	server := redistest.Start(t, "--requirepass", password)
	for name, c := range map[string]struct {
		url, want string
		status    int
	}{
		"one store for three servers": {"redis://:" + password + "@" + server.Addr, `(?s)deque +30 +70 .*redis +10 +90 `, 0},
		"a wrong password":            {"redis://:not-" + password + "@" + server.Addr, "WRONGPASS", 2},
		"no server":                   {"redis://:" + password + "@" + redistest.FreeAddr(t), "refused", 2},
		"no scheme":                   {":" + password + "@" + server.Addr, "cannot read the URL", 2},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), "ratelab", "run", "--redis", c.url,
				"--servers", "3", "--limit", "10/1s", "--algos", "deque", "--send", "0..99")
			output, _ := cmd.CombinedOutput()
			if status := cmd.ProcessState.ExitCode(); status != c.status ||
				!regexp.MustCompile(c.want).Match(output) || strings.Contains(string(output), password) {
				t.Errorf("want status %d, %q and no password; got %d and:\n%s", c.status, c.want, status, output)
			}
		})
	}
}
