package logs

import (
	"cmp"
	"fmt"
	"strings"
)

// field is a column, or a place in JSON objects, with its first few values.
type field struct {
	name   string
	values [][]byte
}

const (
	absent = -1
	// maxFields is how many of a line's fields are looked at.
	maxFields = 4096
	// maxNameBytes is more than the name of a time or a key takes.
	maxNameBytes = 200
	// maxListed is how many fields a message lists.
	maxListed = 40
)

// columns names the cells of some rows.
func columns(names [][]byte, rows [][][]byte) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i].name = excerpt(trim(name))
		for _, row := range rows {
			if i < len(row) {
				fields[i].values = append(fields[i].values, row[i])
			}
		}
	}
	return fields
}

func noSuchField(flag, wanted string, fields []field) error {
	return fmt.Errorf("%s: the log has no field %q; it has %s", flag, wanted, listFields(fields))
}

func listFields(fields []field) string {
	var names []string
	for _, f := range fields {
		if len(names) == maxListed {
			return strings.Join(names, ", ") + " and more"
		}
		if f.name != "" {
			names = append(names, fmt.Sprintf("%q", excerpt(f.name)))
		}
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
