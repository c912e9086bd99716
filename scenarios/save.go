package scenarios

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/natefinch/atomic"
)

const filePermissions = 0o644

// Text returns a scenario file that plays as the draft does. Cues that have
// been skipped become comments.
func (d *Draft) Text() string { return d.current.Load().text() }

// Save writes [Draft.Text] to a file. Unless told to overwrite, it leaves an
// existing file alone and returns an error that is [fs.ErrExist].
func (d *Draft) Save(path string, overwrite bool) error {
	d.editing.Lock()
	defer d.editing.Unlock()
	v, own := d.current.Load(), d.isSource(path)
	if own && v.log != nil {
		return fmt.Errorf("%s is the log itself: save under another name", path)
	}
	text := v.text()
	err := create(path, text)
	if overwrite && errors.Is(err, fs.ErrExist) {
		err = atomic.WriteFile(path, strings.NewReader(text))
	}
	if err != nil {
		return err
	}
	typed := v.typed()
	d.saved.Store(&typed)
	if own {
		// The file now holds the typed lines and the flags, which must not count twice.
		d.source.Overrides = nil
		return d.reload(context.Background(), nil)
	}
	return nil
}

func (d *Draft) isSource(path string) bool {
	if _, builtIn := FindLesson(d.source.Name); builtIn || d.source.Name == StdinName {
		return false
	}
	source, sourceErr := os.Stat(d.source.Name)
	target, targetErr := os.Stat(path)
	return sourceErr == nil && targetErr == nil && os.SameFile(source, target)
}

// create writes a file that does not exist yet, or leaves none.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, filePermissions)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// text keeps the source's own lines, but for the settings that have been replaced.
func (v *version) text() string {
	kept := map[string]bool{}
	for _, st := range inForce(v.parts) {
		kept[st.keyword] = st.source == v.name && st.line > 0
	}
	var out strings.Builder
	pending, cues := writeSettings(v.settings, func(name string) bool { return !kept[name] }), v.scenario.Cues
	flush := func() {
		out.WriteString(pending)
		pending = ""
	}
	for i, p := range v.parts {
		for st := range statements(p.source, p.text) {
			if st.keyword != titleWord && st.keyword != summaryWord && !strings.HasPrefix(st.text, "#") {
				flush()
			}
			if isSetting(st.keyword) && (i != sourcePart || !kept[st.keyword]) {
				continue
			}
			if _, is := cueKind(st.keyword); is {
				if cues[0].Skipped {
					out.WriteString("# ")
				}
				cues = cues[1:]
			}
			out.WriteString(strings.TrimSuffix(st.whole, "\n") + "\n")
		}
		if i == sourcePart {
			flush()
			if v.log != nil {
				writeItems(&out, v.log, dialectOf(v.settings))
			}
		}
	}
	return out.String()
}
