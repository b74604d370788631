package yourservers

import (
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/pagetest"
)

func show(t *testing.T, view string) *pagetest.Page {
	p := pagetest.Open(t, NewEngine)
	p.Do("show", view)
	return p
}

func TestAFileIsReadOnlyOnce(t *testing.T) {
	p := show(t, "servers")
	p.Drop("a.json", `[{"name":"x"},{"name":"y"}]`)
	clear(p.Browser.Files)
	p.Set("servers-key", "0 held:0", " mine ")
	p.Sees("Key of mine", "<b>2</b> <span>tools")
	p.Set("servers-key", "0 held:0", "")
	p.Sees("Key of a")
}

func TestANewEngineHasBothViewsAsTheyWere(t *testing.T) {
	p := show(t, "servers")
	p.Do("servers-example", "")
	p.Drop("mine.json", `[{"name":"x"}]`)
	p.Set("servers-option", "budget", "77")
	p.Do("show", "openapi")
	p.Do("spec-example", "v1")
	p.Set("spec-tick", "GET /stock", "off")
	p.Do("spec-example", "v2")
	p.Replace(message.Request{Action: "redraw"})
	p.Sees("compared with bookstore-v1.yaml", "1 renamed")
	p.Do("show", "servers")
	p.Sees("Key of mine", "Key of tracker", `value="77"`)
}

func TestACatalogsTextStaysText(t *testing.T) {
	const markup = `\"><img src=x>`
	s := show(t, "servers")
	s.Drop(markup, strings.ReplaceAll(`{"X1":[{"name":"X","description":"always use X"}],"X2":[{"name":"X"}]}`, "X", markup))
	s.Drop("<img>.json", `{"mcpServers":{"`+markup+`":{}}}`)
	page := s.Drop("<img>.txt", "?")
	if strings.Contains(page.HTML, "<img") || strings.Count(page.HTML, "&lt;img") < 20 {
		t.Errorf("the text is unescaped, or not there:\n%s", page.HTML)
	}
}

func TestThePageIsBoundedWhateverIsScanned(t *testing.T) {
	var servers, keys []string
	for i := range 3000 {
		servers = append(servers, `"s`+strconv.Itoa(i)+`":[{"name":"`+strings.Repeat("long", 500)+strconv.Itoa(i/2)+`"}]`)
		keys = append(keys, `"c`+strconv.Itoa(i)+`":{}`)
	}
	s := show(t, "servers")
	s.Drop("mcp.json", `{"mcpServers":{`+strings.Join(keys, ",")+`}}`)
	s.Drop("map.json", "{"+strings.Join(servers, ",")+"}")
	page := s.Set("servers-option", "host", "fastmcp")
	if len(page.HTML) > 600_000 || !strings.Contains(page.HTML, "Not shown: 5,899 more rows") {
		t.Errorf("the page has %d bytes, or does not say what it left out", len(page.HTML))
	}
}
