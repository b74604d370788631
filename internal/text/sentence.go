package text

import "strings"

// A Sentence is kept in phrases, so that a page can mark the names in it.
type Sentence []Phrase

// A Phrase is a run of words, a server's key, or a name from the protocol.
type Phrase struct {
	Text     string
	IsServer bool
	IsName   bool
}

// String joins the phrases.
func (s Sentence) String() string {
	var b strings.Builder
	for _, p := range s {
		b.WriteString(p.Text)
	}
	return b.String()
}

// Key is a sentence of one server's key.
func Key(server string) Sentence { return Sentence{{Text: server, IsServer: true}} }

// Name is a sentence of one name from the protocol, such as a tool's.
func Name(name string) Sentence { return Sentence{{Text: name, IsName: true}} }

// Say puts a string, an int, a phrase or a sentence in place of each {}.
func Say(format string, values ...any) Sentence {
	size := 2*len(values) + 1
	for _, value := range values {
		if inner, ok := value.(Sentence); ok {
			size += len(inner) - 1
		}
	}
	s := make(Sentence, 0, size)
	for _, value := range values {
		var before string
		before, format, _ = strings.Cut(format, "{}")
		s = s.withWords(before)
		switch value := value.(type) {
		case string:
			s = s.withWords(value)
		case int:
			s = s.withWords(Number(value))
		case Phrase:
			s = append(s, value)
		case Sentence:
			s = append(s, value...)
		}
	}
	return s.withWords(format)
}

// Several lists at most so many items, and counts the rest: "a, b and 3 more".
func Several[T any](items []T, most int, each func(T) Sentence) Sentence {
	s := make(Sentence, 0, 2*min(len(items), most))
	for i, item := range items {
		if i == most {
			return Say("{} and {} more", s, len(items)-most)
		}
		s = append(s.withWords(Separator(i, len(items))), each(item)...)
	}
	return s
}

func (s Sentence) withWords(words string) Sentence {
	if words == "" {
		return s
	}
	return append(s, Phrase{Text: words})
}
