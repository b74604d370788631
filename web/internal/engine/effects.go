package engine

import (
	"errors"
	"slices"

	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// Do asks the script for something that only it can do.
func (c *Core) Do(e message.Effect) { c.Out.Effects = append(c.Out.Effects, e) }

// Download saves a file on the user's computer.
func (c *Core) Download(name string, data []byte) { c.DownloadHeld(name, c.Browser.Hold(data)) }

// DownloadHeld saves held files, joined into one.
func (c *Core) DownloadHeld(name string, ids ...string) {
	c.Do(message.Effect{Kind: "download", Name: name, Files: ids})
}

// Read gives the bytes of one of the user's files.
func (c *Core) Read(f message.File) ([]byte, error) {
	switch {
	case f.Error != "":
		return nil, errors.New(f.Error)
	case f.Data != nil || f.ID == "":
		return f.Data, nil
	}
	return c.Browser.Read(f.ID)
}

// Progress says how far a long action has got. The script shows it beside a Cancel button.
func (c *Core) Progress(doing string, share float64) {
	c.Browser.Post(Encode(message.Post{Doing: doing, Share: share}))
}

// Tell replaces the notices with one.
func (c *Core) Tell(tone ui.Tone, text string) { c.Notices = []ui.Notice{{Tone: tone, Text: text}} }

// Warn adds a notice.
func (c *Core) Warn(text string) { c.Notices = append(c.Notices, ui.Notice{Tone: ui.Warn, Text: text}) }

// Undoable tells of a deletion, with a button that takes it back.
func (c *Core) Undoable(text string, undo func()) {
	c.Notices = []ui.Notice{{Tone: ui.Good, Text: text, Undo: undo}}
}

func (c *Core) undo(message.Request) {
	if i := slices.IndexFunc(c.Notices, func(n ui.Notice) bool { return n.Undo != nil }); i >= 0 {
		undo := c.Notices[i].Undo
		c.Notices = nil
		undo()
	}
}

func (c *Core) dismiss(r message.Request) {
	c.Notices = slices.DeleteFunc(c.Notices, func(n ui.Notice) bool { return n.Text == r.Value })
}
