package scenarios

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Draft is a source, and the lines that have been typed after it.
//
// It is safe for concurrent use. Methods that change it take turns, and may be
// slow on a long stream; Scenario, Preview, Typed and Unsaved never wait for them.
type Draft struct {
	source  Source
	editing sync.Mutex
	current atomic.Pointer[version]
	saved   atomic.Pointer[[]part] // the typed parts at the last save
}

// Scenario returns the draft as it stands.
func (d *Draft) Scenario() *Scenario { return d.current.Load().scenario }

// Add takes a typed line. A setting replaces the one in force, and anything
// else joins the end. After an error the draft is as it was.
func (d *Draft) Add(ctx context.Context, line string) error {
	if strings.TrimSpace(line) == "" {
		return nil
	}
	d.editing.Lock()
	defer d.editing.Unlock()
	return d.retype(ctx, append(d.current.Load().typed(), newPart("", line)))
}

// Undo takes back the last typed line, and returns it. After an error the draft
// is as it was.
func (d *Draft) Undo(ctx context.Context) (line string, err error) {
	d.editing.Lock()
	defer d.editing.Unlock()
	typed := d.current.Load().typed()
	last := len(typed) - 1
	if last < 0 {
		return "", errors.New("there is no typed line to undo")
	}
	return typed[last].text, d.retype(ctx, typed[:last])
}

func (d *Draft) retype(ctx context.Context, typed []part) error {
	before := d.current.Load()
	next := before.with(typed...)
	if err := next.build(ctx, before); err != nil {
		return err
	}
	d.current.Store(next)
	return nil
}

// Reload reads the source again, and keeps the typed lines. After an error the
// draft is as it was.
func (d *Draft) Reload(ctx context.Context) error {
	d.editing.Lock()
	defer d.editing.Unlock()
	return d.reload(ctx, d.current.Load().typed())
}

func (d *Draft) reload(ctx context.Context, typed []part) error {
	switch _, builtIn := FindLesson(d.source.Name); {
	case d.source.Name == StdinName:
		return errors.New("standard input cannot be read again")
	case d.source.Name == "":
		return errors.New("there is no file to read again")
	case builtIn:
		return fmt.Errorf("%[1]s is built in: to edit a copy, run ratelab export %[1]s > my-lesson.txt, and play that", d.source.Name)
	}
	next, err := d.source.load(ctx, typed)
	if err == nil {
		d.current.Store(next)
	}
	return err
}

// Typed returns the lines that follow the source, and how many items they stand for.
func (d *Draft) Typed() (lines []string, items int) {
	for _, p := range d.current.Load().parts[firstTyped:] {
		lines, items = append(lines, p.text), items+p.items
	}
	return lines, items
}

// Unsaved reports whether anything typed has yet to be saved.
func (d *Draft) Unsaved() bool {
	typed, saved := d.current.Load().typed(), d.saved.Load()
	sameText := func(a, b part) bool { return a.text == b.text }
	return len(typed) > 0 && (saved == nil || !slices.EqualFunc(typed, *saved, sameText))
}
