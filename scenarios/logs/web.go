package logs

import (
	"bytes"
	"slices"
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

var (
	methodField = webField{"method", nil, func(l webLine) []byte { return word(l.quoted(0), 0) }}
	pathField   = webField{"path", nil, func(l webLine) []byte { return withoutQuery(word(l.quoted(0), 1)) }}
	urlField    = webField{"url", []string{"uri", "requesturi"}, func(l webLine) []byte { return word(l.quoted(0), 1) }}

	webDialect = dialect{cut: cutWebLine, noTime: "it has no [time]", fields: []webField{
		{"client", addressNames, webLine.client},
		{"user", []string{"userid", "username", "remoteuser"}, webLine.user},
		{"host", []string{"vhost", "servername"}, webLine.host},
		methodField, pathField, urlField,
		{"status", nil, webLine.status},
		{"referer", []string{"referrer", "httpreferer"}, func(l webLine) []byte { return l.quoted(1) }},
		{"agent", []string{"useragent", "httpuseragent"}, func(l webLine) []byte { return l.quoted(2) }},
		{"forwarded", forwardedNames, webLine.forwarded},
	}}
)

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

// client finds the client among whatever a server, syslog or Docker has put
// before the time.
func (l webLine) client() []byte {
	if only, ok := bytes.CutSuffix(l.before, []byte(" - - ")); ok && len(only) > 0 && only[0] != '"' && bytes.IndexByte(only, ' ') < 0 {
		return clientAddress(only)
	}
	var space [8][]byte
	words := slices.AppendSeq(space[:0], bytes.FieldsSeq(trim(l.before)))
	if len(words) == 0 && bytes.HasSuffix(l.time, []byte("Z")) && bytes.HasPrefix(l.after, []byte(` "`)) {
		return l.envoyClient()
	}
	if tag := slices.IndexFunc(words, isSyslogTag); tag >= 0 && tag < len(words)-1 {
		words = words[tag+1:] // the machine that syslog names is not the client
	}
	usual := max(len(words)-3, 0) // before the ident and the user
	for usual > 0 && bytes.HasSuffix(words[usual-1], []byte(",")) {
		usual--
	}
	if usual < len(words) {
		if address, ok := addressIn(words[usual]); ok {
			return address
		}
	}
	if address := firstAddress(bytes.Join(words, []byte(" "))); address != nil {
		return address
	}
	if dash := slices.IndexFunc(words, func(w []byte) bool { return string(w) == "-" }); dash > 0 {
		return words[dash-1] // a host name
	}
	if len(words) < 3 { // Amazon S3 and many formats of one's own put the client after the time
		if address := firstAddress(l.after); address != nil {
			return address
		}
	}
	return word(l.before, 0)
}

func isSyslogTag(word []byte) bool {
	return bytes.HasSuffix(word, []byte(":")) && !bytes.HasSuffix(word, []byte("::"))
}

// envoyClient passes over the upstream server, which is often the only address
// in Envoy's line. Istio adds the peer, as the third word from the end.
func (l webLine) envoyClient() []byte {
	if address := l.forwarded(); address != nil {
		return address
	}
	if words := bytes.Fields(l.after); len(words) > 3 {
		if address, ok := bareAddress(words[len(words)-3]); ok {
			return address
		}
	}
	return nil
}

// forwarded is X-Forwarded-For: the first quoted address without a port, which
// would mark an upstream server, or else the one after the agent.
func (l webLine) forwarded() []byte {
	for _, rest := cutQuoted(l.after); len(rest) > 0; {
		var part []byte
		part, rest = cutQuoted(rest)
		if first, _, _ := bytes.Cut(part, []byte(",")); isAddress(first) {
			return first
		}
	}
	return firstAddress(l.quoted(3))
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
