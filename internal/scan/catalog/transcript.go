package catalog

import (
	"bytes"
	"cmp"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A transcript follows the messages of one server, of which a lone reply is the simplest case.
type transcript struct {
	// listing is nil until there is a list of tools, or an error in its place.
	listing *toolList
	info    ServerInfo
	// Each side numbers its own requests, so one id may be waiting in both maps.
	lists, otherRequests map[string]request
	others               others
	// revision is the one that the server and the client have agreed on, or empty.
	revision string
	// toolless means that the server's capabilities have no tools.
	toolless bool
	// masked means that toolmerge capture hid a secret in some text.
	masked bool
	// answered is the cursor of the last page, by which a retry is known.
	answered              value
	replaced, otherErrors int
}

// A request waits for its reply.
type request struct {
	method string
	cursor value
	// revision is empty unless the request states it.
	revision string
}

// MaskedMethod is that of the last line of a capture in which some text was masked.
const MaskedMethod = "notifications/toolmerge/masked"

// maxRequests bounds the requests that are remembered at once.
const maxRequests = 10_000

func (p *parser) readRequest(o *object) {
	t, method := &p.transcript, o.method.Text()
	switch {
	case method == "notifications/tools/list_changed":
		if t.listing != nil && t.listing.State != Failed {
			t.listing.State = Stale
			t.listing.Why = "the server said that its tools had changed, and the capture has no later list; list them again"
		}
	case method == MaskedMethod:
		t.masked = true
	case o.id != nil:
		asked := &t.otherRequests
		if method == "tools/list" {
			asked = &t.lists
		}
		if *asked == nil || len(*asked) >= maxRequests {
			*asked = map[string]request{}
		}
		revision := o.params.Get("_meta").Get("io.modelcontextprotocol/protocolVersion").Text()
		(*asked)[string(o.id)] = request{method, o.params.Get("cursor"), revision}
	}
}

// answer finds the request that a reply answers, in the first map that has its id. It is empty if none does.
func answer(id value, maps ...map[string]request) request {
	for _, asked := range maps {
		if found, ok := asked[string(id)]; ok {
			delete(asked, string(id))
			return found
		}
	}
	return request{}
}

// readOtherResult takes a result that is no list of tools.
func (t *transcript) readOtherResult(id value, result *object) {
	answer(id, t.otherRequests)
	t.info = cmp.Or(result.info(), t.info)
	t.others.add(result)
	if capabilities := result.raw.Get("capabilities"); capabilities != nil {
		t.others.addGreeting(result.raw)
		t.revision = result.raw.Get("protocolVersion").Text()
		t.toolless = capabilities.Get("tools") == nil
	}
}

// readPage takes a page of tools. outer is the message round it, or the page itself.
func (p *parser) readPage(outer, page *object) error {
	t := &p.transcript
	asked, key := answer(outer.id, t.lists, t.otherRequests), cmp.Or(outer.ownKey(), page.ownKey())
	if t.listing != nil && key != "" && t.listing.Claimed != "" && key != t.listing.Claimed {
		p.endTranscript() // several servers' files were joined
	}
	last := t.listing
	open := last != nil && last.cursor != nil
	switch {
	case asked.cursor != nil && last != nil && bytes.Equal(asked.cursor, t.answered) && !bytes.Equal(asked.cursor, last.cursor):
		return nil
	case asked.cursor != nil && open && jsondoc.Same(asked.cursor, last.cursor):
	case asked.cursor != nil:
		if last == nil || last.State == Failed {
			p.startListing(key)
		}
		t.listing.State, t.listing.Why = Incomplete, "the capture lacks an earlier page of the list; save every page"
	case asked.method == "" && open && (len(last.found) == 0 || !jsondoc.Same(last.found[0], page.tools.First())):
	default:
		p.startListing(key)
	}
	t.answered, t.info = asked.cursor, cmp.Or(outer.info(), t.info)
	if outer != page && outer.isRPC != nil {
		p.checkReply(t.listing, page.raw, cmp.Or(asked.revision, t.revision))
	}
	return p.addPage(t.listing, page)
}

func (p *parser) startListing(key string) {
	t := &p.transcript
	if t.listing != nil && t.listing.State != Failed {
		t.replaced++
		p.tools -= len(t.listing.found)
	}
	t.listing = &toolList{Server: Server{Claimed: key}}
}

func (p *parser) readError(o *object) {
	t := &p.transcript
	_, listWaits := t.lists[string(o.id)]
	switch asked := answer(o.id, t.otherRequests, t.lists); {
	case listWaits && asked.method != "tools/list": // it may answer either, and the list's own reply may follow
		t.otherErrors++
	case asked.method == "tools/list" && t.toolless && t.listing == nil && string(o.failure.Get("code")) == "-32601":
		p.startListing("") // the server said that it has no tools
	case asked.method != "" && asked.method != "tools/list" && asked.method != "initialize":
	case t.listing == nil || t.listing.State == Failed:
		p.startListing(o.ownKey())
		t.listing.fail(o.failure, Failed)
	case t.listing.cursor != nil: // a page is missing, so the list is incomplete already
	case asked.method == "tools/list":
		t.listing.fail(o.failure, Stale)
	default:
		t.otherErrors++
	}
}

// endTranscript adds the captured server, if there is one.
func (p *parser) endTranscript() {
	t := p.transcript
	p.transcript = transcript{}
	list := t.listing
	if list == nil {
		return
	}
	list.Info, list.Unannounced = cmp.Or(list.Info, t.info), t.toolless && len(list.found) > 0
	list.others.prompts = append(list.others.prompts, t.others.prompts...)
	list.others.resources = append(list.others.resources, t.others.resources...)
	list.others.promised = t.others.promised
	if t.masked {
		list.remark("Some of its text held a secret, and was saved as ***. What stood there was not checked.")
	}
	if t.replaced > 0 {
		list.remark("The last list replaced %s.", text.Count(t.replaced, "earlier one"))
	}
	if t.otherErrors > 0 {
		list.remark("Skipped %s after the list, taken to answer other requests.", text.Count(t.otherErrors, "error"))
	}
	p.lists = append(p.lists, list)
}
