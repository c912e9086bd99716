package algos

import (
	"slices"
	"strings"
)

// Kind says how far an algorithm can be trusted.
type Kind string

// The kinds.
const (
	Exact       Kind = "exact"
	Approximate Kind = "approximate"
	Mistake     Kind = "mistake" // wrong on purpose, to be recognised
)

// About describes an algorithm to people.
type About struct {
	Name    string
	Kind    Kind
	Summary string
	// Time is the cost of one request and Space that of one key, for n requests
	// so far, a limit of L and N slots.
	Time, Space string
	// Tuning names the setting, if any, that only such algorithms heed.
	Tuning string
	// Files are the sources that the code pane shows, most telling first. Every
	// step must be taken in one of them.
	Files []string
}

// Algorithm is an entry in the catalog.
type Algorithm struct {
	About
	build        func(*terms) Limiter
	countsDenied bool
}

// Reference names the exact algorithm that stands for the rule itself.
const Reference = "deque"

var catalog = []Algorithm{
	{build: newCountEverything, About: About{
		Name: "count-everything", Kind: Exact, Time: "O(n)", Space: "O(n)",
		Summary: "Keeps every time for ever and reads them all",
		Files:   []string{"counteverything.go", "client.go"},
	}},
	{build: newSliceQueue, About: About{
		Name: "slice-queue", Kind: Exact, Time: "O(L)", Space: "O(L)",
		Summary: "Keeps the window in a slice, and shifts it left",
		Files:   []string{"slidingwindow.go", "queue/slice.go", "client.go"},
	}},
	{build: newDeque, About: About{
		Name: Reference, Kind: Exact, Time: "O(1) amortised", Space: "O(L)",
		Summary: "Keeps the window in a ring, and moves nothing",
		Files:   []string{"slidingwindow.go", "queue/ring.go", "client.go"},
	}},
	{build: newTwoStack, About: About{
		Name: "two-stack", Kind: Exact, Time: "O(1) amortised", Space: "O(L)",
		Summary: "Keeps the window in an inbox and an outbox",
		Files:   []string{"slidingwindow.go", "queue/twostack.go", "client.go"},
	}},
	{build: newFixedWindow, About: About{
		Name: "fixed-window", Kind: Approximate, Time: "O(1)", Space: "O(1)",
		Summary: "Keeps one count for each clock window",
		Files:   []string{"fixedwindow.go", "client.go"},
	}},
	{build: newCircularCounter, About: About{
		Name: "circular-counter", Kind: Approximate, Time: "O(N)", Space: "O(N)", Tuning: "slots",
		Summary: "Keeps a ring of counts; exact on whole slots",
		Files:   []string{"circularcounter.go", "client.go"},
	}},
	{build: newWeightedCounter, About: About{
		Name: "weighted-counter", Kind: Approximate, Time: "O(1)", Space: "O(1)",
		Summary: "Keeps two counts, and fades out the older",
		Files:   []string{"weightedcounter.go", "client.go"},
	}},
	{build: newTokenBucket, About: About{
		Name: "token-bucket", Kind: Approximate, Time: "O(1)", Space: "O(1)", Tuning: "burst",
		Summary: "Refills steadily; a request takes a token",
		Files:   []string{"tokenbucket.go", "client.go"},
	}},
	{build: newGCRA, About: About{
		Name: "gcra", Kind: Approximate, Time: "O(1)", Space: "O(1)", Tuning: "burst",
		Summary: "The token bucket as a single timestamp",
		Files:   []string{"gcra.go", "client.go"},
	}},
	{build: newDeque, countsDenied: true, About: About{
		Name: "counts-denied", Kind: Mistake, Time: "O(1) amortised", Space: "O(n)",
		Summary: "A deque that records denied requests too",
		Files:   []string{"mistakes.go", "slidingwindow.go", "queue/ring.go", "client.go"},
	}},
	{build: newWrongEdge, About: About{
		Name: "wrong-edge", Kind: Mistake, Time: "O(1) amortised", Space: "O(L)",
		Summary: "A deque that mixes up < and <=",
		Files:   []string{"slidingwindow.go", "queue/ring.go", "client.go"},
	}},
}

// Catalog returns every algorithm in teaching order, with the mistakes last.
func Catalog() []Algorithm { return slices.Clone(catalog) }

// Find returns the algorithm of that name, in any letter case.
func Find(name string) (Algorithm, bool) {
	for _, algorithm := range catalog {
		if strings.EqualFold(algorithm.Name, name) {
			return algorithm, true
		}
	}
	return Algorithm{}, false
}

// Clients returns a function that makes a new key's state under a valid policy.
func (a Algorithm) Clients(policy Policy) func() Client {
	rules := make([]*terms, len(policy.Rules))
	for i, rule := range policy.Rules {
		rules[i] = policy.terms(rule)
	}
	return func() Client {
		if len(rules) == 1 {
			return Client{limiter: a.build(rules[0]), countsDenied: a.countsDenied}
		}
		each := make([]Limiter, len(rules))
		for i, rule := range rules {
			each[i] = a.build(rule)
		}
		return Client{limiter: &allRules{rules, each}, countsDenied: a.countsDenied}
	}
}
