package scenarios

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/ratelab/algos"
	"example.com/ratelab/sim"
)

// DefaultUnit is what a bare number means unless a scenario says otherwise.
const DefaultUnit = algos.Millisecond

// setting is a statement that holds for a whole scenario.
type setting struct {
	name    string
	example string
	// adds says that a second line in one file adds to the first.
	adds bool
	read func(s *sim.Settings, text string) error
	// write returns the value as read takes it, or "" for the default.
	write func(s sim.Settings) string
}

// The keywords of the settings.
const (
	problemWord    = "problem"
	unitWord       = "unit"
	limitWord      = "limit"
	compareWord    = "compare"
	burstWord      = "burst"
	slotsWord      = "slots"
	orderWord      = "order"
	personWord     = "person"
	edgeWord       = "edge"
	serversWord    = "servers"
	datesWord      = "dates"
	resolutionWord = "resolution"
)

// settings are read in this order, since the later depend on the first two.
var settings = []setting{
	{name: problemWord, example: "tickets", read: readProblem, write: func(s sim.Settings) string { return s.Problem }},
	{name: unitWord, example: "s", read: readUnit, write: writeUnit},
	{name: limitWord, example: "100/1s", adds: true, read: readLimit, write: writeLimit},
	{name: compareWord, example: "fixed-window deque", adds: true, read: readLanes, write: writeLanes},
	choice(edgeWord, []string{algos.Open.String(), algos.Closed.String()}, func(s *sim.Settings) *algos.Edge { return &s.Policy.Edge }),
	choice(orderWord, []string{sim.ByTime.String(), sim.ByArrival.String()}, func(s *sim.Settings) *sim.Order { return &s.Order }),
	number(burstWord, 1, math.MaxInt, 0, func(s *sim.Settings) *int { return &s.Policy.Burst }),
	number(slotsWord, 1, algos.MaxSlots, 0, func(s *sim.Settings) *int { return &s.Policy.Slots }),
	number(serversWord, 1, sim.MaxServers, 1, func(s *sim.Settings) *int { return &s.Servers }),
	number(personWord, 0, math.MaxInt, 0, func(s *sim.Settings) *int { return &s.Person }),
	{name: datesWord, example: "on", read: readDates, write: writeDates},
	{name: resolutionWord, example: "1s", read: readResolution, write: writeResolution},
}

func isSetting(word string) bool {
	return slices.ContainsFunc(settings, func(s setting) bool { return s.name == word })
}

// resolve turns statements into settings.
func resolve(stated []statement) (sim.Settings, error) {
	s := sim.Settings{Notation: algos.Notation{Unit: DefaultUnit}, Servers: 1}
	for _, setting := range settings {
		var previous *statement
		for i, st := range stated {
			if st.keyword != setting.name {
				continue
			}
			before := setting.write(s)
			if err := setting.apply(&s, st.text); err != nil {
				return s, st.wrap(err)
			}
			if previous != nil && !setting.adds && setting.write(s) != before {
				return s, st.wrap(fmt.Errorf("%s is already %s: a setting holds for the whole scenario",
					setting.name, uncommented(previous.text)))
			}
			previous = &stated[i]
		}
	}
	s.Policy.Resolution = cmp.Or(s.Policy.Resolution, s.Notation.Unit)
	return s, nil
}

func (s setting) apply(to *sim.Settings, text string) error {
	text = uncommented(text)
	if text == "" {
		return fmt.Errorf("%s needs a value, as in: %s %s", s.name, s.name, s.example)
	}
	return s.read(to, text)
}

// Override is a flag that replaces the statement of the same name, or compare
// if it is "algos". Several limits add up.
type Override struct{ Flag, Value string }

const algosFlag = "algos"

// flagsPart makes a part of the flags, which is empty but for its settings.
func flagsPart(overrides []Override) part {
	var p part
	for _, o := range overrides {
		st := statement{place: place{source: "--" + o.Flag}, keyword: o.Flag, text: o.Value}
		if o.Flag == algosFlag {
			st.keyword = compareWord
		}
		p.settings = append(p.settings, st)
	}
	return p
}

// ParseSettings returns the settings that the flags give on their own.
func ParseSettings(overrides []Override) (sim.Settings, error) {
	return resolve(flagsPart(overrides).settings)
}
