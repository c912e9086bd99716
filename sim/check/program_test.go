package check

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// playWord, as its first argument, makes the test binary a learner's program.
const playWord = "play-learner"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == playWord {
		playLearner(os.Args[2], os.Args[3:])
		return
	}
	// Or the race detector sleeps for a second at the end of each program.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func learner(part string, args ...string) Options {
	return Options{Command: append([]string{os.Args[0], playWord, part}, args...), Seed: 1, Timeout: time.Minute}
}

func playLearner(part string, args []string) {
	text, _ := io.ReadAll(os.Stdin)
	first, second, _ := strings.Cut(string(text), "\n")
	words := strings.Fields(second)
	switch part {
	case "hang":
		time.Sleep(time.Hour)
	case "crash":
		fmt.Fprintln(os.Stderr, "it broke")
		os.Exit(3)
	case "flood", "flood-errors":
		for out := map[string]*os.File{"flood": os.Stdout, "flood-errors": os.Stderr}[part]; ; {
			fmt.Fprint(out, strings.Repeat("true ", 10_000))
		}
	case "spawn", "spawn-stray":
		spawn(part == "spawn-stray", args[0])
		playLearner(args[1], nil)
	case "silent":
	case "tickets":
		fmt.Println(sellTickets(numbers(first)[0], numbers(second)))
	case "two-stacks":
		fmt.Println(queueUp(numbers(second)))
	case "first-unique":
		fmt.Println(findUnique(numbers(second)))
	case "hit-counter":
		fmt.Println(countHits(numbers(first)[0], words))
	default:
		fmt.Println(limit(part, numbers(first), words))
	}
}

// spawn starts a child that hangs and holds the output open, and notes its id.
func spawn(stray bool, idFile string) {
	child := exec.Command(os.Args[0], playWord, "hang")
	child.Stdout = os.Stdout
	if stray {
		detach(child)
	}
	if err := child.Start(); err != nil {
		panic(err)
	}
	file, _ := os.OpenFile(idFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintln(file, child.Process.Pid)
}

func numbers(line string) (all []int) {
	for word := range strings.FieldsSeq(line) {
		n, _ := strconv.Atoi(word)
		all = append(all, n)
	}
	return all
}

// limit is a keyed limiter with several rules, which makes the named mistake.
func limit(mistake string, rules []int, requests []string) (statuses []int) {
	queues := map[string][][]int{}
	for _, request := range requests {
		at := strings.LastIndexByte(request, '@')
		key := request[:at+1]
		now, _ := strconv.Atoi(request[at+1:])
		if queues[key] == nil {
			queues[key] = make([][]int, len(rules)/2)
		}
		status := 200
		for i, times := range queues[key] {
			for len(times) > 0 && hasLeft(mistake, times[0], now, rules[2*i+1]) {
				times = times[1:]
			}
			if queues[key][i] = times; len(times) >= rules[2*i] {
				status = 429
			}
		}
		for i := range queues[key] {
			if status == 200 || mistake == "counts-denied" || mistake == "two-mistakes" {
				queues[key][i] = append(queues[key][i], now)
			}
		}
		if statuses = append(statuses, status); mistake == "slow" && len(statuses) > 100_000 {
			time.Sleep(time.Hour)
		}
	}
	return statuses
}

func hasLeft(mistake string, then, now, window int) bool {
	switch mistake {
	case "fixed-window":
		return then/window != now/window
	case "wrong-edge", "two-mistakes":
		return now-then > window
	case "crash-on-ties":
		if then == now && now%2 == 1 && now < 10 {
			os.Exit(1)
		}
	}
	return now-then >= window
}

func countHits(window int, items []string) (counts []int) {
	var hits []int
	for _, item := range items {
		op, at, _ := strings.Cut(item, "@")
		now, _ := strconv.Atoi(at)
		for len(hits) > 0 && now-hits[0] >= window {
			hits = hits[1:]
		}
		if op == "hit" {
			hits = append(hits, now)
		} else {
			counts = append(counts, len(hits))
		}
	}
	return counts
}

func sellTickets(k int, wanted []int) (seconds int) {
	for i, wants := range wanted {
		if seconds += min(wants, wanted[k]); i > k && wants >= wanted[k] {
			seconds--
		}
	}
	return seconds
}

func queueUp(operations []int) (taken []int) {
	var line []int
	for _, op := range operations {
		if op < 0 {
			taken, line = append(taken, line[0]), line[1:]
		} else {
			line = append(line, op)
		}
	}
	return taken
}

func findUnique(users []int) (answers []int) {
	counts, first := map[int]int{}, 0
	for i, user := range users {
		for counts[user]++; first <= i && counts[users[first]] > 1; {
			first++
		}
		if first > i {
			answers = append(answers, -1)
		} else {
			answers = append(answers, users[first])
		}
	}
	return answers
}
