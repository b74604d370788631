package capture

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

func (s *session) listTools(ctx context.Context, connection *mcp.ClientSession) error {
	for range maxListings {
		if err := s.listPages(ctx, connection); err != nil || !s.listChanged() {
			return err
		}
	}
	return failure("its list changed each time that it was read")
}

// listPages follows the cursors in the recorded replies, since the SDK fails on a page that has an odd tool.
func (s *session) listPages(ctx context.Context, connection *mcp.ClientSession) error {
	s.startListing()
	params, seen := &mcp.ListToolsParams{}, map[string]bool{}
	for range maxPages {
		_, err := connection.ListTools(ctx, params)
		page := s.lastReply().Get("result")
		digest := jsondoc.Digest(page)
		switch code, _, _ := s.lastError(); {
		case params.Cursor == emptyCursor && ctx.Err() == nil && (page == nil || seen[digest]):
			s.forgetLast() // the server meant "" as the end, which a scan will point out
			return nil
		case code == jsonrpc.CodeMethodNotFound && len(seen) == 0 && connection.InitializeResult().Capabilities != nil && connection.InitializeResult().Capabilities.Tools == nil:
			return nil
		case page == nil:
			return errors.Join(err, errors.New("no list"))
		case !page.Get("tools").IsArray():
			return failure(`its reply to tools/list has no list of "tools"`)
		case seen[digest]:
			return failure("it repeats a page and its cursor, so its list never ends")
		}
		seen[digest] = true
		switch cursor := page.Get("nextCursor"); {
		case cursor == nil:
			return nil
		case !cursor.Is('"'):
			return failure("its nextCursor is not text, so the next page cannot be asked for")
		case cursor.Text() == "":
			params = &mcp.ListToolsParams{Cursor: emptyCursor}
		default:
			params = &mcp.ListToolsParams{Cursor: cursor.Text()}
		}
	}
	return failure("its list had not ended after " + text.Number(maxPages) + " pages")
}
