package catalog

import (
	"bytes"
	"cmp"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A capture follows the messages of one server, of which a lone reply is the simplest case.
type capture struct {
	// listing is nil until there is a list of tools, or an error in its place.
	listing *draft
	info    ServerInfo
	asked   map[string]question
	// answered is the cursor of the last page, by which a retry is known.
	answered              value
	replaced, otherErrors int
}

// A question is a request that waits for its reply.
type question struct {
	method string
	cursor value
}

// maxQuestions bounds the requests that are remembered at once.
const maxQuestions = 10_000

func (p *parser) hearRequest(o *object) {
	c, method := &p.capture, o.method.Text()
	switch {
	case method == "notifications/tools/list_changed":
		if c.listing != nil && c.listing.State != Failed {
			c.listing.State = Stale
			c.listing.Why = "the server said that its tools had changed, and the capture has no later list; list them again"
		}
	case o.id != nil:
		if c.asked == nil || len(c.asked) >= maxQuestions {
			c.asked = map[string]question{}
		}
		c.asked[string(o.id)] = question{method, o.params.Get("cursor")}
	}
}

// question finds what a reply answers. It is empty if the capture has no such request.
func (c *capture) question(id value) question {
	q := c.asked[string(id)]
	delete(c.asked, string(id))
	return q
}

// hearListing takes a page of tools. outer is the message round it, or the page itself.
func (p *parser) hearListing(outer, page *object) error {
	c := &p.capture
	q, claim := c.question(outer.id), cmp.Or(outer.claim(), page.claim())
	if c.listing != nil && claim != "" && c.listing.Claimed != "" && claim != c.listing.Claimed {
		p.endCapture() // several servers' files were joined
	}
	last := c.listing
	open := last != nil && last.cursor != nil
	switch {
	case q.cursor != nil && last != nil && bytes.Equal(q.cursor, c.answered) && !bytes.Equal(q.cursor, last.cursor):
		return nil
	case q.cursor != nil && open && jsondoc.Same(q.cursor, last.cursor):
	case q.cursor != nil:
		if last == nil || last.State == Failed {
			p.startListing(claim)
		}
		c.listing.State, c.listing.Why = Incomplete, "the capture lacks an earlier page of the list; save every page"
	case q.method == "" && open && (len(last.found) == 0 || !jsondoc.Same(last.found[0], page.tools.First())):
	default:
		p.startListing(claim)
	}
	c.answered, c.info = q.cursor, cmp.Or(outer.info(), c.info)
	return p.addPage(c.listing, page)
}

func (p *parser) startListing(claim string) {
	c := &p.capture
	if c.listing != nil && c.listing.State != Failed {
		c.replaced++
		p.tools -= len(c.listing.found)
	}
	c.listing = &draft{Server: Server{Claimed: claim}}
}

func (p *parser) hearError(o *object) {
	c := &p.capture
	switch q := c.question(o.id); {
	case q.method != "" && q.method != "tools/list" && q.method != "initialize":
	case c.listing == nil || c.listing.State == Failed:
		p.startListing(o.claim())
		c.listing.fail(o.failure, Failed)
	case c.listing.cursor != nil: // the page that is missing says enough
	case q.method == "tools/list":
		c.listing.fail(o.failure, Stale)
	default:
		c.otherErrors++
	}
}

// endCapture adds the captured server, if there is one.
func (p *parser) endCapture() {
	c := p.capture
	p.capture = capture{}
	d := c.listing
	if d == nil {
		return
	}
	d.Info = cmp.Or(d.Info, c.info)
	if c.replaced > 0 {
		d.remark("The last list replaced %s.", text.Count(c.replaced, "earlier one"))
	}
	if c.otherErrors > 0 {
		d.remark("Skipped %s after the list, taken to answer other requests.", text.Count(c.otherErrors, "error"))
	}
	p.drafts = append(p.drafts, d)
}
