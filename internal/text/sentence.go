package text

import "strings"

// A phrase is a run of words, a server's key, or a name from the protocol. The
// helpers take its shape, since the type itself is part of sim's released API.
type (
	phrase = struct {
		Text             string
		IsServer, IsName bool
	}
	anyPhrase interface {
		~struct {
			Text             string
			IsServer, IsName bool
		}
	}
)

// Key is a sentence of one server's key.
func Key[S ~[]P, P anyPhrase](server string) S { return S{P(phrase{Text: server, IsServer: true})} }

// Name is a sentence of one name from the protocol, such as a tool's.
func Name[S ~[]P, P anyPhrase](name string) S { return S{P(phrase{Text: name, IsName: true})} }

// Say puts a string, an int or a sentence in place of each {}.
func Say[S ~[]P, P anyPhrase](format string, values ...any) S {
	s := make(S, 0, 3*len(values)+1)
	for _, value := range values {
		var before string
		before, format, _ = strings.Cut(format, "{}")
		switch s = appendWords(s, before); value := value.(type) {
		case string:
			s = appendWords(s, value)
		case int:
			s = appendWords(s, Number(value))
		case S:
			s = append(s, value...)
		}
	}
	return appendWords(s, format)
}

// Several lists at most so many items, and counts the rest: "a, b and 3 more".
func Several[T any, S ~[]P, P anyPhrase](items []T, most int, each func(T) S) S {
	s := make(S, 0, 2*min(len(items), most))
	for i, item := range items {
		if i == most {
			return Say[S]("{} and {} more", s, len(items)-most)
		}
		s = append(appendWords(s, Separator(i, len(items))), each(item)...)
	}
	return s
}

func appendWords[S ~[]P, P anyPhrase](s S, words string) S {
	if words == "" {
		return s
	}
	return append(s, P(phrase{Text: words}))
}
