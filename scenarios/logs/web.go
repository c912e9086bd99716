package logs

import (
	"bytes"
	"slices"
	"strings"
)

// webLine is a line of an nginx or Apache log, cut around its [time]:
//
//	[host] client ident user [time] "request" status bytes "referer" "agent" "forwarded"
//
// Only the parts that are asked for are cut further.
type webLine struct{ before, time, after []byte }

// webField is a part of a web log that can be the key.
type webField struct {
	name    string
	aliases []string
	cut     func(webLine) []byte
}

var webFields = []webField{
	{"client", addressNames, webLine.client},
	{"user", userNames, webLine.user},
	{"host", []string{"vhost", "servername"}, webLine.host},
	{"method", nil, func(l webLine) []byte { return word(l.quoted(0), 0) }},
	{"path", nil, func(l webLine) []byte { return withoutQuery(word(l.quoted(0), 1)) }},
	{"url", []string{"uri", "requesturi"}, func(l webLine) []byte { return word(l.quoted(0), 1) }},
	{"status", nil, webLine.status},
	{"referer", []string{"referrer", "httpreferer"}, func(l webLine) []byte { return l.quoted(1) }},
	{"agent", []string{"useragent", "httpuseragent"}, func(l webLine) []byte { return l.quoted(2) }},
	{"forwarded", forwardedNames, func(l webLine) []byte { return clientAddress(l.quoted(3)) }},
}

// maxBrackets is how many bracketed parts are tried for the time.
const maxBrackets = 4

func isWebLine(text []byte) bool {
	line, ok := cutWebLine(text)
	return ok && !isRemark(text) && isWrittenDate(line.time) &&
		(bytes.IndexByte(line.time, '/') > 0 || len(line.quoted(0)) > 0)
}

func cutWebLine(text []byte) (line webLine, ok bool) {
	from := 0
	for range maxBrackets {
		open := bytes.IndexByte(text[from:], '[')
		if open < 0 {
			break
		}
		from += open + 1
		length := bytes.IndexByte(text[from:], ']')
		if length < 0 {
			break
		}
		// Brackets also hold IPv6 addresses and process numbers.
		if time := text[from : from+length]; length > len("02/Jan/2006") && (time[2] == '/' || time[1] == '/' || time[4] == '-') {
			return webLine{text[:from-1], time, text[from+length+1:]}, true
		}
	}
	return line, false
}

func readWeb(in *lines, log *collector) error {
	key, err := chooseWebField(log.options)
	if err != nil {
		return err
	}
	log.info.Time, log.info.Key = "time", key.name
	for err == nil && in.next() {
		line, ok := cutWebLine(in.text)
		switch {
		case !ok || in.text[0] == '#':
			err = log.skip(unreadable("it has no [time]"))
		case key.cut == nil:
			err = log.add(line.time, nil)
		default:
			err = log.add(line.time, orNoValue(key.cut(line)))
		}
	}
	return err
}

func chooseWebField(options Options) (webField, error) {
	if options.Time != "" && !isAmong(timeNames, options.Time) {
		return webField{}, noSuchField("--time", options.Time, []field{{name: "time"}})
	}
	if strings.EqualFold(options.Key, NoKey) {
		return webField{}, nil
	}
	var known []field
	for _, f := range webFields {
		if wanted := fold(options.Key); options.Key == "" || wanted == f.name || slices.Contains(f.aliases, wanted) {
			return f, nil
		}
		known = append(known, field{name: f.name})
	}
	return webField{}, noSuchField("--key", options.Key, known)
}

// client finds the client among whatever a server, syslog or Docker has put
// before the time.
func (l webLine) client() []byte {
	if only, ok := bytes.CutSuffix(l.before, []byte(" - - ")); ok && len(only) > 0 && only[0] != '"' && bytes.IndexByte(only, ' ') < 0 {
		return clientAddress(only)
	}
	var space [8][]byte
	words := slices.AppendSeq(space[:0], bytes.FieldsSeq(trim(l.before)))
	usual := max(len(words)-3, 0) // before the ident and the user
	for usual > 0 && bytes.HasSuffix(words[usual-1], []byte(",")) {
		usual--
	}
	if address, ok := firstAddress(words[usual:min(usual+1, len(words))]); ok {
		return address
	}
	if address, ok := firstAddress(words); ok {
		return address
	}
	if dash := slices.IndexFunc(words, func(w []byte) bool { return string(w) == "-" }); dash > 0 {
		return words[dash-1] // a host name
	}
	if len(words) < 3 { // Envoy and Amazon S3 put the client after the time
		if address, ok := firstAddress(bytes.Fields(l.after)); ok {
			return address
		}
	}
	return word(l.before, 0)
}

func firstAddress(words [][]byte) ([]byte, bool) {
	for _, w := range words {
		first, _, _ := bytes.Cut(bytes.Trim(w, `"`), []byte(","))
		if address, ok := bareAddress(first); ok {
			return address, true
		}
	}
	return nil, false
}

func (l webLine) user() []byte {
	before := trim(l.before)
	if _, user, ok := bytes.Cut(before, []byte(" - ")); ok {
		return user
	}
	return before[bytes.LastIndexByte(before, ' ')+1:]
}

// host is the virtual host, or the client in a log that has none: Apache calls
// that the remote host.
func (l webLine) host() []byte { return bytes.TrimSuffix(word(l.before, 0), []byte(",")) }

func (l webLine) status() []byte {
	_, rest := cutQuoted(l.after)
	return word(rest, 0)
}

// quoted returns the nth quoted part after the time, counting from zero.
func (l webLine) quoted(n int) (part []byte) {
	for rest := l.after; n >= 0; n-- {
		part, rest = cutQuoted(rest)
	}
	return part
}

// cutQuoted returns the first quoted part of text, or as much of it as there is.
func cutQuoted(text []byte) (part, rest []byte) {
	_, text, _ = bytes.Cut(text, []byte(`"`))
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// word returns the nth word of text, counting from zero.
func word(text []byte, n int) []byte {
	for w := range bytes.FieldsSeq(text) {
		if n--; n < 0 {
			return w
		}
	}
	return nil
}
