package site

import (
	"bytes"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// guideBase, with a fragment, is how the guide links into the page. Somebody who reads the guide as Markdown, as on GitHub,
// lands on the part of the manual that says how to open the page.
const guideBase = "page.md"

// renderGuide turns the teaching guide into HTML whose links stay inside whichever copy of the page shows it.
func renderGuide(source []byte) (string, error) {
	md := goldmark.New(goldmark.WithExtensions(extension.Table))
	doc := md.Parser().Parse(text.NewReader(source))
	for _, link := range linksIn(doc) {
		if !bytes.HasPrefix(link.Destination, []byte(guideBase+"#")) { // the page does not hold the rest of the manual
			unlink(link)
		}
		// A title names the fact that the link's text quotes. It is for the tests.
		link.Destination, link.Title = bytes.TrimPrefix(link.Destination, []byte(guideBase)), nil
	}
	// Every view has a heading by this id, which takes the focus when the view opens.
	doc.FirstChild().SetAttributeString("id", "heading")
	doc.FirstChild().SetAttributeString("tabindex", "-1")
	var b bytes.Buffer
	err := md.Renderer().Render(&b, source, doc)
	return b.String(), err
}

// unlink leaves a link's words in its place.
func unlink(link *ast.Link) {
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.RemoveChild(parent, link)
}

func linksIn(n ast.Node) []*ast.Link {
	if link, ok := n.(*ast.Link); ok {
		return []*ast.Link{link}
	}
	var links []*ast.Link
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		links = append(links, linksIn(child)...)
	}
	return links
}
