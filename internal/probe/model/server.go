package model

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxRequestBytes is far more than a host's prompts and a scenario's tools come to.
const maxRequestBytes = 64 << 20

// A Server is a scripted model that listens on loopback.
type Server struct {
	// URL is http://127.0.0.1:PORT.
	URL string

	script Script
	http   *http.Server

	mu sync.Mutex // held while the script runs
	// results has the results that led to each answer, by its id. A Responses request may send only that id in place of its history.
	results map[string][]Result
}

// Start serves the script on a free port, until [Server.Close].
func Start(script Script) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the scripted model: %w", err)
	}
	s := &Server{URL: "http://" + listener.Addr().String(), script: script, results: map[string][]Result{}}
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // it returns only on Close
	return s, nil
}

// Close drops every connection, which ends the context of a script that is running.
func (s *Server) Close() error { return s.http.Close() }

// A request is the body of a request in one API.
type request interface {
	turn() Turn
	answer(r reply) answer
}

// A reply is what the model says, in no API's form yet.
type reply struct {
	id   string
	call *Call // nil for the last words
}

// An answer is a reply in one API's form: either one JSON value, or a stream.
type answer struct {
	whole  any
	events []event
}

// An event is a server-sent event. Its name may be empty.
type event struct {
	name string
	data any
}

type object = map[string]any

// endOfStream is data that is sent as it stands, not as JSON.
type endOfStream string

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	// Clients differ in what they put before these endings.
	is := func(ending string) bool { return strings.HasSuffix(r.URL.Path, ending) }
	switch {
	case is("/chat/completions"):
		s.converse(w, r, &chatRequest{})
	case is("/responses"):
		s.converse(w, r, &responsesRequest{})
	case is("/messages"):
		s.converse(w, r, &anthropicRequest{})
	case is(":generateContent"):
		s.converse(w, r, &geminiRequest{})
	case is(":streamGenerateContent"):
		s.converse(w, r, &geminiRequest{stream: true})
	case is("/count_tokens"):
		writeJSON(w, http.StatusOK, object{"input_tokens": 1})
	case is(":countTokens"):
		writeJSON(w, http.StatusOK, object{"totalTokens": 1})
	case is("/models"):
		writeJSON(w, http.StatusOK, object{"object": "list", "data": []object{{"id": Name, "object": "model"}}})
	default:
		writeError(w, http.StatusNotFound, "toolmerge's scripted model does not serve "+r.URL.Path)
	}
}

func (s *Server) converse(w http.ResponseWriter, r *http.Request, req request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err == nil {
		err = json.Unmarshal(body, req)
	}
	if err != nil {
		writeError(w, http.StatusBadRequest, "toolmerge's scripted model cannot read this request: "+err.Error())
		return
	}
	a := req.answer(s.ask(r.Context(), req))
	if a.events != nil {
		writeEvents(w, a.events)
	} else {
		writeJSON(w, http.StatusOK, a.whole)
	}
}

// ask puts one turn to the script.
func (s *Server) ask(ctx context.Context, req request) reply {
	s.mu.Lock()
	defer s.mu.Unlock()

	turn := req.turn()
	if req, ok := req.(*responsesRequest); ok {
		turn.Results = slices.Concat(s.results[req.PreviousID], turn.Results)
	}
	r := reply{id: fmt.Sprintf("toolmerge%d", len(s.results)+1)}
	s.results[r.id] = turn.Results
	if len(turn.Tools) > 0 {
		r.call = s.script(ctx, turn)
	}
	return r
}

func (r reply) callID() string { return "call_" + r.id }

func (r reply) arguments() json.RawMessage {
	if len(r.call.Arguments) == 0 {
		return json.RawMessage("{}")
	}
	return r.call.Arguments
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the host may have left
}

// writeError uses a shape from which the clients of all four APIs show the message.
func writeError(w http.ResponseWriter, status int, message string) {
	detail := object{"type": "invalid_request_error", "code": status, "message": message}
	writeJSON(w, status, object{"type": "error", "error": detail})
}

func writeEvents(w http.ResponseWriter, events []event) {
	var stream []byte
	for _, e := range events {
		data, err := json.Marshal(e.data)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if end, ok := e.data.(endOfStream); ok {
			data = []byte(end)
		}
		if e.name != "" {
			stream = fmt.Appendf(stream, "event: %s\n", e.name)
		}
		stream = fmt.Appendf(stream, "data: %s\n\n", data)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = w.Write(stream) // the host may have left
}

// typedEvent repeats an event's name in its data, as Responses and Messages both do.
func typedEvent(name string, data object) event {
	data["type"] = name
	return event{name, data}
}

// content is text that a request gives either as a string or as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(c)) == nil {
		return nil
	}
	var parts []struct {
		Text string `json:"text"`
	}
	if json.Unmarshal(data, &parts) != nil {
		*c = content(data) // some hosts pass a tool's JSON on as it is
		return nil
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Text
	}
	*c = content(strings.Join(texts, "\n"))
	return nil
}

// A listOrText is a list that a request may replace with a plain string. A string holds no tool results, so it reads as empty.
type listOrText[T any] []T

func (l *listOrText[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return nil
	}
	return json.Unmarshal(data, (*[]T)(l))
}
