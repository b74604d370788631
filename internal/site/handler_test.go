package site

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/internal/wasmbuild"
)

const module = "\x00asm, in a manner of speaking"

func newSite(baseURL string) *Site {
	return testkit.Must(New(fstest.MapFS{
		wasmbuild.Module:  {Data: wasmbuild.Gzip([]byte(module))},
		wasmbuild.Runtime: {},
		wasmbuild.Guide:   {Data: guideSource},
	}, baseURL))
}

func TestServing(t *testing.T) {
	handler := testkit.Must(newSite("").Handler())
	ask := func(method, path string, header ...string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
		for i := 0; i < len(header); i += 2 {
			r.Header.Set(header[i], header[i+1])
		}
		handler.ServeHTTP(w, r)
		return w
	}

	packed := ask("GET", "/toolmerge.wasm?v=1", "Accept-Encoding", "br, gzip;q=0.5")
	testkit.Equal(t, "type", packed.Header().Get("Content-Type"), "application/wasm")
	testkit.Equal(t, "encoding", packed.Header().Get("Content-Encoding"), "gzip")
	testkit.Equal(t, "body", string(testkit.Must(gunzip(packed.Body.Bytes()))), module)

	tag := packed.Header().Get("ETag")
	testkit.Equal(t, "revalidated", ask("GET", "/toolmerge.wasm", "Accept-Encoding", "gzip", "If-None-Match", tag).Code, http.StatusNotModified)
	testkit.Equal(t, "for a client that refuses gzip", ask("GET", "/toolmerge.wasm", "Accept-Encoding", "gzip;q=0", "If-None-Match", tag).Body.String(), module)

	index := ask("GET", "/")
	if policy := index.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "'unsafe-") {
		t.Errorf("policy: %s", policy)
	}
	testkit.Equal(t, "the first view is there", strings.Contains(index.Body.String(), "₹1,949"), true)
	testkit.Equal(t, "unknown path", ask("GET", "/nope").Code, http.StatusNotFound)
	testkit.Equal(t, "POST", ask("POST", "/").Code, http.StatusMethodNotAllowed)
}

func TestTheStyleAndScriptCanStandInline(t *testing.T) {
	s := newSite("")
	if found := regexp.MustCompile(`(?i)</script|</style|<!--|\r|(?m)^} from `).Find(append(s.script, s.style...)); found != nil {
		t.Errorf("%q would break the one-file page", found)
	}
}

func TestTheBaseURLStaysText(t *testing.T) {
	if page := testkit.Must(newSite(`https://example.edu/?"><b>`).OneFile()); !bytes.Contains(page, []byte(`content="https://example.edu/?&#34;&gt;&lt;b&gt;"`)) {
		t.Error("the address is missing, or not escaped")
	}
}
