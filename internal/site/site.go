// Package site assembles the page's files: to serve, to host anywhere, or as one offline file.
package site

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io/fs"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/web"
)

// The names of a site's files.
const (
	Index   = "index.html"
	Embed   = "embed.html"
	Style   = "app.css"
	Script  = "app.js"
	Offline = "toolmerge-offline.html"
)

// A Site holds the parts from which every form of the page is made.
type Site struct {
	Handout classpage.Handout
	// Version is toolmerge's, for the run files that the page writes.
	Version string

	modules       map[string][]byte // gzipped, by their names in package wasmbuild
	style, script []byte
	guide         string
	baseURL       string
}

// New gathers the parts. built is a folder that wasmbuild filled. Links that the
// page copies start with baseURL, unless it is empty.
func New(built fs.FS, baseURL string) (*Site, error) {
	files := map[string][]byte{}
	for _, name := range wasmbuild.Files {
		var err error
		if files[name], err = fs.ReadFile(built, name); err != nil {
			return nil, err
		}
	}
	guide, err := renderGuide(files[wasmbuild.Guide])
	if err != nil {
		return nil, err
	}
	style, script := web.Assets()
	return &Site{
		modules: map[string][]byte{wasmbuild.Module: files[wasmbuild.Module], wasmbuild.ServersModule: files[wasmbuild.ServersModule]},
		style:   style, script: append(files[wasmbuild.Runtime], script...),
		guide: guide, baseURL: baseURL,
	}, nil
}

// Static is a site for any file server, under any path. Its modules stay
// gzipped, and the page unpacks them, so the server need not compress anything.
func (s *Site) Static() (map[string][]byte, error) { return s.files("") }

// files gives the site's files by name, with suffix trimmed from the modules' names.
func (s *Site) files(suffix string) (map[string][]byte, error) {
	files := map[string][]byte{Style: s.style, Script: s.script}
	address := func(module string) string {
		name := strings.TrimSuffix(module, suffix)
		files[name] = s.modules[module]
		return versioned(name, files[name])
	}
	index := document.Document{
		Policy: document.SitePolicy, BaseURL: s.baseURL, Version: s.Version, ModuleURL: address(wasmbuild.Module),
		Edition: s.Handout.Edition(), Guide: s.guide, FirstView: web.FirstView(s.Handout.String()),
		Head: templ.Raw(fmt.Sprintf(`<link rel="stylesheet" href="%s"><script src="%s"></script>`,
			versioned(Style, s.style), versioned(Script, s.script))),
		Tail: templ.NopComponent,
	}
	if !s.Handout.Students {
		index.ServersURL = address(wasmbuild.ServersModule)
	}
	var err error
	if files[Index], err = index.Bytes(); err != nil {
		return nil, err
	}
	if files[Embed], err = s.embed(index).Bytes(); err != nil {
		return nil, err
	}
	files[Offline], err = s.OneFile()
	return files, err
}

// OneFile is the whole product as a page that works from file:// with no network.
func (s *Site) OneFile() ([]byte, error) {
	inline := base64.StdEncoding.EncodeToString
	return document.Parts{
		Style: string(s.style), Script: string(s.script), Guide: s.guide, BaseURL: s.baseURL, Version: s.Version,
		Module: inline(s.modules[wasmbuild.Module]), ServersModule: inline(s.modules[wasmbuild.ServersModule]),
	}.OneFile(s.Handout.Edition(), web.FirstView(s.Handout.String()))
}

// versioned keeps a cache from pairing one release's page with another's module.
func versioned(name string, content []byte) string { return name + "?v=" + fingerprint(content) }

func fingerprint(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}
