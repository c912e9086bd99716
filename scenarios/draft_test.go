package scenarios

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const smallLesson = `title Small
# The rules.
limit 2/100ms
limit 9/1s
compare deque gcra  # two are enough

say Watch.
10 20 30
expect deque allowed 2
expect gcra allowed 2
`

const smallLog = `time,user
2026-03-01 10:00:02,"Jo, ""the"" #1"
2026-03-01 10:00:00,b
2026-03-01 10:00:01,b
`

func TestSandbox(t *testing.T) {
	draft := mustOpen(t, Source{})
	if got := draft.Text(); got != "limit 3/100ms\n" || draft.Unsaved() {
		t.Errorf("a new sandbox is %q, and unsaved is %t", got, draft.Unsaved())
	}
	mustAdd(t, draft, "1 2", "limit 1/s", "a@3", "limit 2/5s 5/30s", "compare gcra", "compare deque")
	if got, want := draft.Text(), "limit 2/5s\nlimit 5/30s\ncompare deque\n1 2\na@3\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTypingAProblemResetsTheLanes(t *testing.T) {
	draft := mustOpen(t, Source{})
	mustAdd(t, draft, "compare gcra", "problem tickets", "person 2", "2 3 2", "expect best answer 6")
	if got := statuses(t, draft.Scenario()); got != Held {
		t.Errorf("the expect %s", got)
	}
	mustAdd(t, draft, "4")
	if got := statuses(t, draft.Scenario()); got != Skipped {
		t.Errorf("with one more in line, the expect %s", got)
	}
	checkReplay(t, draft)
}

func TestTypedLines(t *testing.T) {
	for typed, want := range map[string]string{
		"40":            "held held",
		"5":             "skipped skipped",
		"limit 1/1s":    "skipped skipped",
		"compare deque": "held skipped",
		"burst 1":       "held skipped",
		"unit s":        "skipped skipped",
		"title Mine":    "held held",

		"expect deque denied 1": "held held held",
	} {
		t.Run(typed, func(t *testing.T) {
			draft := mustOpen(t, Source{Text: smallLesson})
			before := draft.Scenario()
			mustAdd(t, draft, typed)
			if got := statuses(t, draft.Scenario()); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			checkReplay(t, draft)
			if spell(before) != "10 20 30" || statuses(t, before) != "held held" {
				t.Error("the earlier scenario changed")
			}
			if line, err := draft.Undo(t.Context()); line != typed || err != nil || draft.Text() != smallLesson || draft.Unsaved() {
				t.Errorf("Undo returned %q, %v and left\n%s", line, err, draft.Text())
			}
			if _, err := draft.Undo(t.Context()); err == nil {
				t.Error("Undo took back a line of the source")
			}
		})
	}
}

func TestRefusedLineChangesNothing(t *testing.T) {
	draft := mustOpen(t, Source{Text: smallLesson})
	before := draft.Scenario()
	for _, line := range []string{"1 2 banana", "limit 0/1s", "0..99999999", "expect two-stack allowed 1", "[1"} {
		_, refusal := draft.Preview(line)
		if err := draft.Add(t.Context(), line); err == nil || refusal == nil || draft.Scenario() != before {
			t.Errorf("%q: Add gave %v and Preview %v", line, err, refusal)
		}
	}
}

func TestSettingReusesTheStream(t *testing.T) {
	draft := mustOpen(t, Source{Text: smallLesson})
	stream := draft.Scenario().Stream
	mustAdd(t, draft, "limit 1/s", "compare all", "edge closed", "say Hello.")
	if _, err := draft.Undo(t.Context()); err != nil {
		t.Fatal(err)
	}
	if draft.Scenario().Stream != stream {
		t.Error("the stream was made again")
	}
}

func TestPreview(t *testing.T) {
	draft := mustOpen(t, Source{Text: smallLesson})
	for line, want := range map[string]string{
		"":                     "",
		"999x100":              "100 requests at 999ms",
		"100..50000099":        "50,000,000 requests from 100ms to 50000099ms, 1 every 1ms",
		"a@1s":                 "1 request for a at 1000ms",
		"hit a@40; count b@50": "1 unchecked hit and 1 count question for 2 keys from 40ms to 50ms",
		"5":                    "1 request at 5ms, sorted in among the earlier ones",
		"limit 2/5s 5 per 30s": "replay, allowing 2 in any 5s and 5 in any 30s",
		"compare Deque,gcra":   "replay through deque, gcra",
		"edge closed":          "replay; a request exactly one window old still counts",
		"expect deque peak 2":  "check that peak of deque is 2 here",
		"\"\x1b[2J\"@99":       "1 request for \ufffd[2J at 99ms",
	} {
		if got, err := draft.Preview(line); got != want || err != nil {
			t.Errorf("Preview(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestDraftOnALog(t *testing.T) {
	path := writeFile(t, smallLog)
	draft := mustOpen(t, Source{Name: path, Overrides: flags("limit=1/10s")})
	wantError(t, draft.Save(path, true), "the log itself")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	checkReplay(t, draft)
	for _, line := range []string{"limit 2/1m", "order arrival", "c@1772359201s", "order time", "unit us"} {
		mustAdd(t, draft, line)
		checkReplay(t, draft)
		if s := draft.Scenario(); s.Log == nil || !s.Settings.Notation.Dates || s.Stream.Late() < 2 {
			t.Errorf("after %q the log's dates or order are lost", line)
		}
	}
	wantError(t, draft.Add(t.Context(), "problem tickets"), "cannot be run on a log")
}

func TestSaveNeverOverwritesSilently(t *testing.T) {
	draft, taken := mustOpen(t, Source{}), writeFile(t, "precious")
	mustAdd(t, draft, "1 2")
	err := draft.Save(taken, false)
	if kept, _ := os.ReadFile(taken); !errors.Is(err, fs.ErrExist) || string(kept) != "precious" || !draft.Unsaved() {
		t.Fatalf("Save gave %v and left %q", err, kept)
	}
	for path, overwrite := range map[string]bool{taken: true, filepath.Join(t.TempDir(), "new.txt"): false} {
		err := draft.Save(path, overwrite)
		if saved, _ := os.ReadFile(path); err != nil || string(saved) != draft.Text() || draft.Unsaved() {
			t.Errorf("Save gave %v and wrote %q", err, saved)
		}
	}
	if mustAdd(t, draft, "3"); !draft.Unsaved() {
		t.Error("a line typed after saving is not unsaved")
	}
}

func TestReload(t *testing.T) {
	path := writeFile(t, "limit 1/s\n1")
	draft := mustOpen(t, Source{Name: path})
	mustAdd(t, draft, "9")
	edit := func(text string) error {
		return errors.Join(os.WriteFile(path, []byte(text), 0o600), draft.Reload(t.Context()))
	}
	if err := edit("limit 1/s\n1 2"); err != nil {
		t.Fatal(err)
	}
	wantError(t, edit("limit 1/s\noops"), ":2: unknown word")
	if got := spell(draft.Scenario()); got != "1 2 9" {
		t.Errorf("the stream is %s, want the last good file and the typed line", got)
	}
	if err := errors.Join(draft.Save(path, true), draft.Reload(t.Context())); err != nil || spell(draft.Scenario()) != "1 2 9" {
		t.Errorf("saved over its own file and reloaded, the stream is %s (%v)", spell(draft.Scenario()), err)
	}
	piped := mustOpen(t, Source{Name: StdinName, Stdin: strings.NewReader("limit 1/s\n1")})
	wantError(t, piped.Reload(t.Context()), "cannot be read again")
}

func TestPlayCommand(t *testing.T) {
	s := mustOpen(t, Source{Text: "unit s\nlimit 2/5s 5/30s\ncompare deque gcra\n1 1 1 0..8 every 2\nhit \"it's $HOME\"@3\n4"}).Scenario()
	const want = `ratelab play --unit s --limit 2/5s --limit 5/30s --algos deque,gcra ` +
		"--send '1x3 0..8 every 2\nhit \"it'\"'\"'s $HOME\"@3\n4\n'"
	if got := PlayCommand(append(Flags(s.Settings), "--send", WriteItems(s.Settings, s.Stream))...); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATypedAskCoversTheLinesTypedAfterIt(t *testing.T) {
	draft := mustOpen(t, Source{})
	mustAdd(t, draft, "1", "ask deque allowed How many?", "say Watch.", "2 3", "4", "say Done.", "5")
	if ask := draft.Scenario().Cues[0]; ask.After != 1 || ask.Until != 4 || ask.Skipped {
		t.Errorf("got %+v, want it asked after 1 item and answered after 4", ask)
	}
}

func TestACancelledChangeLeavesTheDraftAlone(t *testing.T) {
	draft := mustOpen(t, Source{})
	mustAdd(t, draft, "1 2", "3")
	before := draft.Scenario()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, undoErr := draft.Undo(ctx)
	for _, err := range []error{undoErr, draft.Add(ctx, "4..9")} {
		if !errors.Is(err, context.Canceled) || draft.Scenario() != before {
			t.Errorf("got %v, and the stream %s", err, spell(draft.Scenario()))
		}
	}
}
