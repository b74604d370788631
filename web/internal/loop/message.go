package loop

// These pass between the page's script and its worker. web/assets/js/types.d.ts mirrors them.

// Version changes when a request comes to mean something else. A mismatch is refused.
const Version = 1

// A Request is something that happened in the browser.
type Request struct {
	Version int    `json:"version"`
	Action  string `json:"action"`
	// Name and Value are those of the control that was used.
	Name  string `json:"name"`
	Value string `json:"value"`
	// Fields are a form's, or what the script knows at the start.
	Fields map[string]string `json:"fields"`
	Files  []File            `json:"files"`
	// OutOfView has the ids of the elements that may be drawn later.
	OutOfView []string `json:"outOfView"`
}

// A File is one of the user's. The script holds its bytes for as long as its ID is in a snapshot.
type File struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	Size int    `json:"size"`
	// Data is for a file that the script does not hold, such as an example.
	Data []byte `json:"data,omitempty"`
	// Error is why the browser did not read the file.
	Error string `json:"error,omitempty"`
}

// A Response is the page as it now is, and what the script is to do.
type Response struct {
	Error string `json:"error,omitempty"`
	Drawing
	Effects []Effect `json:"effects,omitempty"`
	// Unsaved is set while the engine holds what neither the address nor the storage does.
	Unsaved bool `json:"unsaved,omitempty"`
	// Snapshots has those that changed. The script gives them all to an engine that takes this one's place.
	Snapshots map[string]string `json:"snapshots,omitempty"`
}

// Text is the response as the worker gets it: one line of JSON, and then the HTML, which would be slow to escape and unescape.
func (r Response) Text() string { return Encode(r) + "\n" + r.HTML }

// A Drawing is what the browser shows.
type Drawing struct {
	HTML string `json:"-"`
	// Deferred asks for the action "redraw", because something out of view was left as it was.
	Deferred bool   `json:"deferred,omitempty"`
	Title    string `json:"title,omitempty"`
	Theme    string `json:"theme,omitempty"`
	Fragment string `json:"fragment,omitempty"`
	// Push makes the fragment a new entry in the browser's history.
	Push bool `json:"push,omitempty"`
	// Arrived is set when another view or screen has opened.
	Arrived bool   `json:"arrived,omitempty"`
	Focus   string `json:"focus,omitempty"`
}

// An Effect is one thing for the script to do. web/assets/js/effects.js says what each kind means.
type Effect struct {
	Kind  string   `json:"kind"`
	Name  string   `json:"name,omitempty"`
	Value string   `json:"value,omitempty"`
	Files []string `json:"files,omitempty"`
}

// A Post goes to the page while a request is still being answered.
type Post struct {
	// Doing and Share, from 0 to 1, are shown beside a Cancel button.
	Doing string  `json:"doing,omitempty"`
	Share float64 `json:"share,omitempty"`
	// Report is a job's, for the engine that started it.
	Report string `json:"report,omitempty"`
}
