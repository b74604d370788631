package scan

import (
	"bytes"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// sortedHashes has the hash of each of a tool's schemas with its sets in order, where that is not how it is written.
// Many servers write required, enum and type in another order each time that they start.
func sortedHashes(t *tool.Tool) (hashes map[string]string) {
	for _, f := range t.Fields {
		if !isSchema(f) || !slices.ContainsFunc(setsIn(f.Value), schemaSet.isUnsorted) {
			continue
		}
		sorted, _ := withSortedSets(f.Value)
		if hashes == nil {
			hashes = map[string]string{}
		}
		hashes[f.Key] = jsondoc.Digest(sorted)
	}
	return hashes
}

func isSchema(f tool.Field) bool { return f.Key == "inputSchema" || f.Key == "outputSchema" }

// The orders of one schema that are tried, and the bytes that one scan may hash for that.
const (
	mostOrders     = 50_000
	mostBytesTried = 500_000_000
)

// hashesInSomeOrder reports whether the schema has the hash with its sets in some order. It is for baselines of earlier releases,
// which hold only the hash of a schema as it was written.
func (s *scan) hashesInSomeOrder(written jsondoc.Value, hash string) bool {
	schema, sets := withSortedSets(written)
	for tried := 0; tried < mostOrders && s.bytesTried < mostBytesTried; tried++ {
		if jsondoc.Digest(schema) == hash {
			return true
		}
		s.bytesTried += len(schema)
		if !slices.ContainsFunc(sets, schemaSet.advance) { // as an odometer turns
			break
		}
	}
	return false
}

// A schemaSet is a list whose order means nothing. It is rewritten in place, since no length changes.
type schemaSet struct {
	place jsondoc.Value
	items [][]byte
}

func (set schemaSet) write() { copy(set.place[len("["):], bytes.Join(set.items, []byte(","))) }

func (set schemaSet) isUnsorted() bool { return !slices.IsSortedFunc(set.items, bytes.Compare) }

// withSortedSets gives a copy of a schema, and the sets in that copy.
func withSortedSets(written jsondoc.Value) (jsondoc.Value, []schemaSet) {
	schema := jsondoc.Value(bytes.Clone(written))
	sets := setsIn(schema)
	for _, set := range sets {
		slices.SortFunc(set.items, bytes.Compare)
		set.write()
	}
	return schema, sets
}

// advance takes the next order, as in a dictionary. After the last, it is sorted again and reports false.
func (set schemaSet) advance() bool {
	items := set.items
	tail := max(len(items)-1, 0)
	for tail > 0 && bytes.Compare(items[tail-1], items[tail]) >= 0 {
		tail--
	}
	slices.Reverse(items[tail:])
	if tail > 0 {
		next := tail + slices.IndexFunc(items[tail:], func(item []byte) bool { return bytes.Compare(item, items[tail-1]) > 0 })
		items[tail-1], items[next] = items[next], items[tail-1]
	}
	set.write()
	return tail > 0
}

// setsIn takes a schema or a list of them, in canonical JSON.
func setsIn(schema jsondoc.Value) (sets []schemaSet) {
	for key, value := range schema.Parts() {
		if key == nil {
			sets = append(sets, setsIn(value)...)
			continue
		}
		if value.Is('"') || bytes.IndexByte(value, '[') < 0 { // it has no list
			continue
		}
		keyword := key.Text()
		switch form := tool.KeywordOf(keyword).Form; {
		case value.IsArray() && (form == tool.Names || form == tool.Types || keyword == "enum"):
			set := schemaSet{place: value}
			for item := range jsondoc.Value(bytes.Clone(value)).Items() {
				set.items = append(set.items, item)
			}
			sets = append(sets, set)
		case form == tool.SchemasByName:
			for _, named := range value.Members() {
				sets = append(sets, setsIn(named)...)
			}
		case form.HoldsSchemas():
			sets = append(sets, setsIn(value)...)
		}
	}
	return sets
}
