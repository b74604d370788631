package sim

import (
	"errors"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A FileError is a fault at a place in a file. [ParseScenario] and [Verify] return one wherever the place is known.
type FileError struct {
	// Line and Column count from 1. Column is 0 if only the line is known.
	Line, Column int
	// Message starts with the path of the value, if there is one: "calls[2].server: …".
	Message string
}

func (e *FileError) Error() string { return e.Unwrap().Error() }

// Unwrap gives the reader's own error.
func (e *FileError) Unwrap() error {
	return &jsondoc.Error{Line: e.Line, Column: e.Column, Message: e.Message}
}

func located(err error) error {
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		return &FileError{at.Line, at.Column, at.Message}
	}
	return err
}

// withoutPlace is for text that is no file, where a line and a column would mean nothing.
func withoutPlace(err error) error {
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		return errors.New(at.Message)
	}
	return err
}
