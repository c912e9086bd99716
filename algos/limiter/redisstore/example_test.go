package redisstore_test

import (
	"log"
	"net/http"
	"os"
	"strconv"
	"time"

	"example.com/ratelab/algos/limiter"
	"example.com/ratelab/algos/limiter/redisstore"
)

// Every server that runs this shares one limit for each account.
func Example() {
	client, err := redisstore.NewClient(os.Getenv("REDIS_URL"))
	if err != nil {
		log.Fatal(err)
	}
	store, err := redisstore.New(client, redisstore.Config{Rules: []limiter.Rule{{Limit: 100, Window: time.Minute}}})
	if err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("/accounts/{id}", func(w http.ResponseWriter, r *http.Request) {
		switch verdict, err := store.Allow(r.Context(), r.PathValue("id")); {
		case err != nil:
			http.Error(w, "try again soon", http.StatusServiceUnavailable)
		case !verdict.Allowed:
			w.Header().Set("Retry-After", strconv.Itoa(verdict.RetryAfterSeconds()))
			http.Error(w, "too many requests", http.StatusTooManyRequests)
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	})
}
