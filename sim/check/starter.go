package check

import (
	"embed"
	"fmt"
	"strings"
)

// starters has a frame for each language, and a part to go in it for each problem.
//
//go:embed starters
var starters embed.FS

// Language is one that there are starter files for.
type Language struct {
	Name               string
	extension, comment string
	runner             string
}

// Languages returns those that have starter files.
func Languages() []Language {
	return []Language{{"go", ".go", "// ", "go run"}, {"python", ".py", "# ", "python3"}}
}

// Starter returns a program that does the problem's input and output, and
// leaves the algorithm open.
func (p Problem) Starter(language Language) (string, error) {
	frame, err := starters.ReadFile("starters/frame" + language.extension + ".txt")
	if err != nil {
		return "", err
	}
	part, err := starters.ReadFile("starters/" + p.Name + language.extension + ".txt")
	if err != nil {
		return "", err
	}
	statement, err := p.Statement()
	if err != nil {
		return "", err
	}
	var task strings.Builder
	for line := range strings.Lines(fmt.Sprintf("%s\n\nTest it with: ratelab check %s -- %s solution%s\n",
		statement, p.Name, language.runner, language.extension)) {
		task.WriteString(strings.TrimSpace(language.comment+line) + "\n")
	}
	return strings.NewReplacer("{{task}}\n", task.String(), "{{problem}}\n", string(part)).Replace(string(frame)), nil
}
