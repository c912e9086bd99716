package logs_test

import (
	"strings"
	"testing"

	"example.com/ratelab/algos"
	"example.com/ratelab/scenarios/logs"
)

func TestGuessesThatMayBeWrongAreToldOf(t *testing.T) {
	proxied := func(peer, client string) string {
		return peer + " - - " + stamp + ` "GET / HTTP/1.1" 200 5 "-" "curl" "` + client + "\"\n"
	}
	behindProxies := proxied("10.0.0.1", "192.0.2.1") + proxied("10.0.0.2", "192.0.2.1")
	const visitors = "time,Seen From\n1773482400,192.0.2.1\n1773482401,192.0.2.2\n"
	for name, test := range map[string]struct {
		text    string
		options logs.Options
		want    string // nothing, if there is no doubt
	}{
		"proxies":              {text: behindProxies, want: "give --key forwarded."},
		"proxies, as chosen":   {text: behindProxies, options: logs.Options{Key: "client"}},
		"no proxy":             {text: proxied("192.0.2.1", "-") + proxied("192.0.2.2", "192.0.2.2")},
		"a proxy in JSON":      {text: `{"ts":1773482400,"ip":"10.0.0.1","headers":{"X-Real-Ip":["192.0.2.1"]}}`, want: "--key headers.X-Real-Ip."},
		"users behind a proxy": {text: "time,user,xff\n1773482400,a,192.0.2.1\n1773482400,b,192.0.2.2\n"},
		"an unusual name":      {text: visitors, want: "give --key 'Seen From'."},
		"one limit, as chosen": {text: visitors, options: logs.Options{Key: logs.NoKey}},
		"upstream servers":     {text: strings.Replace(visitors, "Seen From", "upstream_addr", 1)},
		"an unusual place":     {text: webLine("192.0.2.1 - 10.0.0.1", 0) + webLine("192.0.2.2 - 10.0.0.1", 0), want: "give --key 1."},
		"one key":              {text: strings.Repeat(webLine("10.0.0.1", 0), 11), want: `Every request has the key "10.0.0.1"`},
		"empty keys":           {text: "time,user\n1773482400,a\n1773482401,\n", want: "empty in 1 of 2 requests"},
		"no unit":              {text: "time\n0.5\n1.5\n", want: "--unit s"},
		"a unit in the name":   {text: "time_s\n0.5\n1.5\n"},
		"a unit, as chosen":    {text: "time\n0.5\n1.5\n", options: logs.Options{Unit: algos.Millisecond}},
	} {
		_, info := read(t, test.text, test.options)
		if got := strings.Join(info.Doubts, " "); !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s: the doubts are %q, want %q", name, got, test.want)
		}
	}
}

func TestTimesThatASpreadsheetRoundedAreCoarse(t *testing.T) {
	if _, info := read(t, "time\n1.77348E+12\n1.77349E+12\n", logs.Options{}); info.Resolution != 10_000*algos.Second {
		t.Errorf("the resolution is %s", info.Resolution)
	}
}
