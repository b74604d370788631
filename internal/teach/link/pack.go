package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/sim"
)

// dataParam carries a whole scenario: its JSON, compressed with DEFLATE, in URL-safe base64.
const dataParam = "data"

// Pack gives the end of a fragment that lets any copy of the page open the
// scenario. For a built-in one, nothing is needed.
func Pack(sc *sim.Scenario) string {
	if IsBuiltIn(sc) {
		return ""
	}
	source := jsontext.Value(sc.JSON())
	var packed bytes.Buffer
	// The JSON and the level are valid, and a Buffer takes every write.
	_ = source.Compact(jsontext.PreserveRawStrings(true))
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = w.Write(source)
	_ = w.Close()
	return "&" + dataParam + "=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func unpack(data string) (*sim.Scenario, error) {
	packed := base64.NewDecoder(base64.RawURLEncoding, bytes.NewBufferString(data))
	source, err := io.ReadAll(io.LimitReader(flate.NewReader(packed), limit.ScenarioBytes+1))
	switch {
	case err != nil:
		return nil, errors.New("the scenario in it is damaged or was cut short; ask for the whole link, or for the file")
	case len(source) > limit.ScenarioBytes:
		return nil, errors.New("the scenario in it is over 20 MB")
	}
	return sim.ParseScenario(source)
}
