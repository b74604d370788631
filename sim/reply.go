package sim

import (
	"encoding/json"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// maxReply bounds a result, which could otherwise quote a large argument many times over.
const maxReply = 8000

// A reply is a tool's entry in its server's results, with the scenario's currency.
type reply struct{ template, currency string }

// Reply is what the tool would answer to a call with some arguments, which are a JSON object.
func (e *Entry) Reply(arguments json.RawMessage) string {
	if !json.Valid(arguments) {
		arguments = nil
	}
	return e.reply.to(quotable(jsondoc.Value(arguments)))
}

// quotable gives each argument as a reply may quote it.
func quotable(arguments jsondoc.Value) map[string]string {
	quoted := map[string]string{}
	if !arguments.IsObject() {
		return quoted
	}
	for key, value := range arguments.Members() {
		if value.Is('"') {
			quoted[key.Text()] = value.Text()
		} else if canonical, err := jsondoc.Canonical(value); err == nil {
			quoted[key.Text()] = string(canonical)
		}
	}
	return quoted
}

// to replaces each {name} and {name:money} that names an argument. Other braces stay.
func (r reply) to(arguments map[string]string) string {
	var b strings.Builder
	b.Grow(min(2*len(r.template), maxReply))
	for piece := range strings.SplitAfterSeq(r.template, "}") {
		if open := strings.LastIndexByte(piece, '{'); open >= 0 && strings.HasSuffix(piece, "}") {
			if value, ok := r.fill(piece[open+1:len(piece)-1], arguments); ok {
				piece = piece[:open] + value
			}
		}
		b.WriteString(text.Clip(piece, maxReply+1))
		if b.Len() > 4*maxReply {
			break
		}
	}
	return text.Clip(b.String(), maxReply)
}

func (r reply) fill(placeholder string, arguments map[string]string) (string, bool) {
	if value, ok := arguments[placeholder]; ok {
		return value, true
	}
	name, asMoney := strings.CutSuffix(placeholder, ":money")
	value, ok := arguments[name]
	if !ok || !asMoney {
		return "", false
	}
	if number := strings.TrimSpace(value); json.Valid([]byte(number)) && strings.ContainsAny(number[:1], "-0123456789") {
		if sum, err := parseAmount(number); err == nil {
			return sum.In(r.currency), true
		}
	}
	return value, true
}
