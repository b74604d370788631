package catalog

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// others is what a server offers beside its tools. A host merges these too, and a scan does not check them.
type others struct {
	prompts, resources []string
	// promised lists what the server says that it has.
	promised []string
}

// add takes the lists of a result, and reports whether it has any.
func (found *others) add(o *object) bool {
	for item := range o.prompts.Items() {
		found.prompts = append(found.prompts, item.Get("name").Text())
	}
	for item := range o.resources.Items() {
		found.resources = append(found.resources, item.Get("uri", "uriTemplate").Text())
	}
	return o.prompts.IsArray() || o.resources.IsArray()
}

// addGreeting takes the result of initialize or server/discover.
func (found *others) addGreeting(result value) {
	found.promised = nil
	for _, kind := range []string{"prompts", "resources"} {
		if result.Get("capabilities").Get(kind) != nil {
			found.promised = append(found.promised, kind)
		}
	}
	if result.Get("instructions").Text() != "" {
		found.promised = append(found.promised, "instructions for the model")
	}
}

func (found *others) tell(s *Server) {
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	var parts []string
	s.Prompts = distinct(found.prompts)
	if len(s.Prompts) > 0 {
		parts = append(parts, text.Count(len(s.Prompts), "prompt")+" ("+text.Clip(text.List(s.Prompts), 120)+")")
	}
	if n := len(distinct(found.resources)); n > 0 {
		parts = append(parts, text.Count(n, "resource"))
	}
	for _, kind := range found.promised {
		if (kind != "prompts" || found.prompts == nil) && (kind != "resources" || found.resources == nil) {
			parts = append(parts, kind)
		}
	}
	if parts != nil {
		s.remark("The server also has %s. Only tools were checked.", text.List(parts))
	}
	*found = others{}
}
