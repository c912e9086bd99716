package scenarios

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/ratelab/scenarios/logs"
	"example.com/ratelab/sim"
)

// StdinName is the name of a source that is read from standard input.
const StdinName = "-"

// SentName is the name of a scenario that was given as Source.Text.
const SentName = "--send"

// SandboxName is the name of a scenario that has no source.
const SandboxName = "sandbox"

// maxText is the most bytes that a scenario can have.
const maxText = 1 << 30

var errNotText = errors.New("this is not text")

// Source says what to open. The zero value is an empty sandbox.
type Source struct {
	// Name is a lesson's name, a path or StdinName.
	Name string
	// Text is the scenario itself, when there is no name.
	Text  string
	Stdin io.Reader

	Overrides []Override
	// Log overrides what is recognised in a log. Naming a format or a time field
	// also says that the source is one.
	Log logs.Options
	// Sandbox supplies a limit to start with, if nothing else sets one.
	Sandbox bool
	// Progress is told how many bytes have been read, and of how many, or zero
	// if that is not known.
	Progress func(read, size int64)
}

// Open reads a source: a scenario or a log, packed with gzip or not.
func Open(ctx context.Context, source Source) (*Draft, error) {
	v, err := source.load(ctx, nil)
	if err != nil {
		return nil, err
	}
	// Whatever showed the progress is gone by the time of a reload.
	source.Progress = nil
	d := &Draft{source: source}
	d.current.Store(v)
	return d, nil
}

// load reads the source, and builds it with the typed parts.
func (s Source) load(ctx context.Context, typed []part) (*version, error) {
	v := &version{name: s.Name, sandbox: s.Sandbox, parts: append([]part{{}, flagsPart(s.Overrides)}, typed...)}
	if lesson, is := FindLesson(s.Name); is {
		v.name, v.parts[sourcePart] = lesson.Name, newPart(lesson.Name, lesson.Text)
	} else if s.Name == "" && s.Text == "" {
		v.name, v.sandbox = SandboxName, true
	} else if err := s.read(ctx, v); err != nil {
		return nil, err
	}
	if v.log == nil && s.Log.Key != "" {
		return nil, fmt.Errorf("--key is for logs, and %s is a scenario: its keys are written as alice@100", v.name)
	}
	return v, s.explain(v.build(ctx, nil), v)
}

// explain adds to an error what a look at the whole file suggests.
func (s Source) explain(err error, v *version) error {
	file := v.parts[sourcePart]
	if errors.Is(err, errNoLimit) {
		err = fmt.Errorf("%w, or write limit 100/1s in the scenario", err)
	}
	switch {
	case s.Name == "" || len(file.settings) > 0:
	case errors.Is(err, errNoLimit) && strings.TrimSpace(file.text) == "":
		return fmt.Errorf("%s is empty, and %w", v.name, err)
	case errors.Is(err, errForeign) && file.items == 0:
		return fmt.Errorf("%w\nIf this is a log, name its time field with --time", err)
	}
	return err
}

// read fills in v's name and source part.
func (s Source) read(ctx context.Context, v *version) error {
	switch s.Name {
	case "":
		v.name = SentName
		return s.readFrom(ctx, strings.NewReader(s.Text), 0, v)
	case StdinName:
		v.name = "stdin"
		return s.readFrom(ctx, s.Stdin, 0, v)
	}
	file, err := os.Open(s.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return missingSource(s.Name)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a folder: name a file in it", s.Name)
	}
	return s.readFrom(ctx, file, info.Size(), v)
}

func missingSource(name string) error {
	if near, found := nearest(name, LessonNames()); found {
		return fmt.Errorf("%s: no such file or scenario: did you mean %s?", name, near)
	}
	return fmt.Errorf("%s: no such file, and ratelab list has no scenario of that name", name)
}

func (s Source) readFrom(ctx context.Context, r io.Reader, size int64, v *version) error {
	text, head, err := decode(ctx, r, func(read int64) {
		if s.Progress != nil {
			s.Progress(read, size)
		}
	})
	switch {
	case err != nil:
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		err = errors.New("this is rich text: save it as plain text")
	case cmp.Or(s.Log.Format, s.Log.Time) != "" || !opensScenario(head) && logs.Sniff(head):
		err = s.readLog(ctx, text, v)
	case bytes.IndexByte(head, 0) >= 0:
		err = fmt.Errorf("%w: a source is a scenario or a log, plain or packed with gzip", errNotText)
	default:
		err = readScenario(text, size, v)
	}
	if isDamage(err) {
		err = fmt.Errorf("the gzip file is damaged or cut short: %w", err)
	}
	if _, placed := errors.AsType[*Error](err); placed {
		return err
	}
	return place{source: v.name}.wrap(err)
}

// opensScenario reports whether head has a statement that no log would, so that
// narration which quotes a log is not taken for one.
func opensScenario(head []byte) bool {
	for st := range statements("", withUnixLineEnds(string(head))) {
		if st.keyword == limitWord || st.keyword == problemWord {
			_, err := resolve([]statement{st})
			return err == nil
		}
	}
	return false
}

func readScenario(r io.Reader, size int64, v *version) error {
	tooLong := fmt.Errorf("the scenario is too large: at most %s", humanize.IBytes(maxText))
	if size > maxText {
		return tooLong
	}
	var text strings.Builder
	text.Grow(int(size))
	if _, err := io.Copy(&text, io.LimitReader(r, maxText+1)); err != nil {
		return err
	}
	if text.Len() > maxText {
		return tooLong
	}
	v.parts[sourcePart] = newPart(v.name, text.String())
	return nil
}

func (s Source) readLog(ctx context.Context, r io.Reader, v *version) error {
	// A bad flag or a missing limit should not wait for a long read.
	flagged, err := v.settingsOf(v.parts[:firstTyped])
	if errors.Is(err, errNoLimit) {
		return fmt.Errorf("%w, or find one with ratelab tune", err)
	} else if err != nil {
		return err
	}
	if v.parts[flagPart].sets(unitWord) {
		s.Log.Unit = flagged.Notation.Unit
	}
	if v.log, v.info, err = logs.Read(ctx, r, s.Log); err != nil {
		return err
	}
	if flagged.Order == sim.ByTime {
		v.log.Sort() // while that needs no copy
	}
	implied := sim.Settings{Notation: v.info.Notation()}
	text := writeSettings(implied, everySetting) + fmt.Sprintf("%s %s\n", resolutionWord, max(v.info.Resolution, 1))
	v.parts[sourcePart] = newPart(v.name, text)
	return nil
}
