package engine

import (
	"errors"
	"fmt"
	"os"
	"regexp"
)

// complaint finds an exception of ClickHouse, the signal of a crash, or the child's own last words.
var complaint = regexp.MustCompile(`(?m)Code: \d+[.,] .*|Received signal .*|^` + childFailure + `.*`)

// stackTraceNotice follows the message of an exception on the same line.
var stackTraceNotice = regexp.MustCompile(`,? Stack trace \(.*`)

// causeOfEnd says in one line how the process ended, with the first complaint in its log.
func causeOfEnd(ending, log string) error {
	output, _ := os.ReadFile(log) // on a full disk there may be none
	first := stackTraceNotice.ReplaceAll(complaint.Find(output), nil)
	if len(first) == 0 {
		return errors.New(ending)
	}
	return fmt.Errorf("%s: %.300s", ending, first)
}
