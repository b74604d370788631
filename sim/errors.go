package sim

import (
	"errors"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// withoutPlace drops an error's line and column, for text that did not come from a file.
func withoutPlace(err error) error {
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		return errors.New(at.Message)
	}
	return err
}
