package limiter_test

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"example.com/ratelab/algos/limiter"
)

func Example() {
	limits, err := limiter.New(limiter.Config{Rules: []limiter.Rule{{Limit: 2, Window: time.Minute}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, user := range []string{"alice", "alice", "alice", "bob"} {
		verdict := limits.Allow(user)
		fmt.Println(user, verdict.Allowed, verdict.Remaining)
	}
	// Output:
	// alice true 1
	// alice true 0
	// alice false 0
	// bob true 1
}

// Each domain may make 2 requests in 5 seconds and 5 in 30. One request arrives
// each second, and is answered 200 or 429.
func Example_twoRules() {
	limits, err := limiter.New(limiter.Config{Rules: []limiter.Rule{
		{Limit: 2, Window: 5 * time.Second},
		{Limit: 5, Window: 30 * time.Second},
	}})
	if err != nil {
		log.Fatal(err)
	}
	var statuses []int
	for second := range int64(13) {
		status := http.StatusOK
		if !limits.AllowAt("example.com", time.Unix(second, 0)).Allowed {
			status = http.StatusTooManyRequests
		}
		statuses = append(statuses, status)
	}
	fmt.Println(statuses)
	// Output: [200 200 429 429 429 200 200 429 429 429 200 429 429]
}

func Example_http() {
	limits, err := limiter.New(limiter.Config{Rules: []limiter.Rule{{Limit: 1, Window: time.Minute}}})
	if err != nil {
		log.Fatal(err)
	}
	handler := func(w http.ResponseWriter, r *http.Request) {
		address, _, _ := net.SplitHostPort(r.RemoteAddr)
		if verdict := limits.Allow(address); !verdict.Allowed {
			w.Header().Set("Retry-After", strconv.Itoa(verdict.RetryAfterSeconds()))
			http.Error(w, "too many requests", http.StatusTooManyRequests)
			return
		}
		w.WriteHeader(http.StatusNoContent)
	}

	for range 2 {
		response := httptest.NewRecorder()
		handler(response, httptest.NewRequest(http.MethodGet, "/", nil))
		fmt.Println(response.Code, response.Header()["Retry-After"])
	}
	// Output:
	// 204 []
	// 429 [60]
}

func ExampleLimiter_AllowAt() {
	limits, err := limiter.New(limiter.Config{
		Algorithm: "gcra", Burst: 1,
		Rules: []limiter.Rule{{Limit: 3, Window: time.Second}},
	})
	if err != nil {
		log.Fatal(err)
	}
	noon := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	limits.AllowAt("alice", noon)
	wait := limits.AllowAt("alice", noon).RetryAfter
	fmt.Println(wait)
	fmt.Println(limits.AllowAt("alice", noon.Add(wait-time.Nanosecond)).Allowed)
	fmt.Println(limits.AllowAt("alice", noon.Add(wait)).Allowed)
	// Output:
	// 333.333334ms
	// false
	// true
}

// Only failed logins count against an account, so checking and recording are apart.
func ExampleLimiter_Hit() {
	failures, err := limiter.New(limiter.Config{Rules: []limiter.Rule{{Limit: 3, Window: time.Hour}}})
	if err != nil {
		log.Fatal(err)
	}
	for failures.Allowed("alice").Allowed {
		failures.Hit("alice")
	}
	fmt.Println("locked after", failures.Count("alice"))
	// Output: locked after 3
}
