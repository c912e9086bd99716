package logs

import (
	"bytes"
)

// noValue is the key of requests that leave theirs empty, as web logs write it.
var noValue = []byte("-")

func orNoValue(key []byte) []byte {
	if len(key) == 0 {
		return noValue
	}
	return key
}

// tidierOf returns what makes a key of a field's value.
func tidierOf(f field) func(value []byte) []byte {
	switch {
	case fold(f.name) == "path":
		return withoutQuery
	case mostly(f.values, isWebLine): // as Docker and CloudWatch wrap them
		return func(value []byte) []byte {
			line, _ := cutWebLine(value)
			return line.client()
		}
	case isAmong(addressLikeNames, f.name), mostly(f.values, func(value []byte) bool { return isAddress(clientAddress(value)) }):
		return clientAddress
	}
	return trim
}

// asKeys returns a field with its values as they would be if it were the key.
func asKeys(f field) field {
	keys, tidy := field{name: f.name}, tidierOf(f)
	for _, value := range f.values {
		keys.values = append(keys.values, tidy(value))
	}
	return keys
}

// withoutQuery returns the path of a target, or of a whole request line.
func withoutQuery(target []byte) []byte {
	if bytes.Contains(target, []byte(" HTTP/")) {
		target = word(target, 1)
	}
	path, _, _ := bytes.Cut(trim(target), []byte("?"))
	return path
}
