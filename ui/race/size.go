package race

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"example.com/ratelab/sim/race"
)

// ParseSize reads a size such as 600000, 600,000, 600k or 1.5m.
func ParseSize(text string) (int, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if !regexp.MustCompile(`^(\d+|\d{1,3}([,_ ]\d{3})+|\d+(\.\d+)?(k|m|e\d))$`).MatchString(text) {
		return 0, errors.New("write n as a whole number, as in 600000, 600,000 or 600k")
	}
	n, err := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "", " ", "", "k", "e3", "m", "e6").Replace(text), 64)
	if err != nil || n > race.MaxSize {
		n = race.MaxSize + 1
	}
	return int(n), race.ValidateSize(int(n))
}
