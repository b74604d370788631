package openapi

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A value is a piece of a document, which is split into its parts when they are
// first asked for. Most of a document, its responses above all, never is.
//
// Its accessors give nothing for a nil value or one of another type, because a
// flaw in one corner of a document must not stop the rest from being read.
type value struct {
	file   *file
	parent *value
	key    string
	raw    jsontext.Value
	more   *details
}

// details are what has been worked out about a value.
type details struct {
	split  bool
	parts  []value
	index  map[string]*value
	schema *schema
	// repeated is set on the member that stands for several with one key.
	repeated  bool
	flawNoted bool
	// target is where the value's $ref leads, once followed is set.
	followed bool
	target   *value
}

func (v *value) details() *details {
	if v.more == nil {
		v.more = new(details)
	}
	return v.more
}

func (v *value) kind() jsontext.Kind {
	if v == nil {
		return 0
	}
	return v.raw.Kind()
}

func (v *value) isObject() bool { return v.kind() == '{' }

// isTrue takes "true" in quotes too, which is a common slip.
func (v *value) isTrue() bool { return v.kind() == 't' || v.text() == "true" }

// text reads a string, or a number as it was written: YAML's port: 443 is meant as text.
func (v *value) text() string {
	switch kind := v.kind(); {
	case kind != '"' && kind != '0', !v.file.reader.spend(len(v.raw)):
		return ""
	case kind == '0':
		return string(v.raw)
	}
	return jsondoc.Value(v.raw).Text()
}

func (v *value) members() []value { return v.parts('{') }

func (v *value) items() []value { return v.parts('[') }

// partCost is about the memory that a value takes, in bytes.
const partCost = 64

func (v *value) parts(kind jsontext.Kind) []value {
	if v.kind() != kind {
		return nil
	}
	d, r := v.details(), v.file.reader
	if d.split {
		return d.parts
	}
	r.spend(len(v.raw) / 8) // each level reads its parts again
	r.parts = r.parts[:0]
	for key, raw := range jsondoc.Value(v.raw).Parts() {
		if !r.spend(partCost) {
			break
		}
		r.parts = append(r.parts, value{file: v.file, parent: v, key: key.Text(), raw: slices.Clip(jsontext.Value(raw))})
	}
	d.split, d.parts = true, slices.Clone(r.parts)
	if kind == '{' && v.file.repeats {
		d.parts = lastOfEach(d.parts)
	}
	return d.parts
}

func lastOfEach(members []value) (kept []value) {
	at := map[string]int{}
	for _, m := range members {
		if i, twice := at[m.key]; twice {
			m.details().repeated = true
			kept[i] = m
		} else {
			at[m.key], kept = len(kept), append(kept, m)
		}
	}
	return kept
}

// maxSearched is the number of members past which an index pays.
const maxSearched = 24

func (v *value) get(key string) *value {
	members := v.members()
	if len(members) <= maxSearched {
		for i := range members {
			if members[i].key == key {
				return &members[i]
			}
		}
		return nil
	}
	if v.more.index == nil {
		v.more.index = make(map[string]*value, len(members))
		for i := range members {
			v.more.index[members[i].key] = &members[i]
		}
	}
	return v.more.index[key]
}

// pointer is the value's place in its file, as a $ref would give it.
func (v *value) pointer() string {
	if v.parent == nil {
		return "#"
	}
	token := strings.NewReplacer("~", "~0", "/", "~1").Replace(v.key)
	for i, items := 0, v.parent.items(); i < len(items); i++ {
		if &items[i] == v {
			token = strconv.Itoa(i)
		}
	}
	return v.parent.pointer() + "/" + token
}

// brief is the start of the value, for a note.
func (v *value) brief() string {
	return text.Clip(strings.Join(strings.Fields(string(v.raw[:min(len(v.raw), 200)])), " "), 40)
}

// appendTo writes the value in a form that does not depend on how its file was laid out.
func (v *value) appendTo(out []byte) []byte {
	if kind := v.kind(); kind != '{' && kind != '[' && bytes.IndexByte(v.raw, '\\') < 0 {
		return append(out, v.raw...)
	}
	out, _ = jsontext.AppendFormat(out, v.raw, jsontext.AllowDuplicateNames(true))
	return out
}

func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // invalid UTF-8 is replaced
	return out
}

// appendKey starts a member of the object that out ends in.
func appendKey(out []byte, key string) []byte {
	return append(appendQuoted(appendComma(out), key), ':')
}

func appendComma(out []byte) []byte {
	if n := len(out); n == 0 || out[n-1] == '{' || out[n-1] == '[' {
		return out
	}
	return append(out, ',')
}
