package db

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// These write values into a query that is put together from parts, where bound values would be hard to keep in order.

// Keys writes numbers as an array. ClickHouse reads one long string much faster than as many literals.
func Keys(keys []uint64) string {
	list := make([]byte, 0, 21*len(keys))
	for _, key := range keys {
		list = append(strconv.AppendUint(list, key, 10), ',')
	}
	return "CAST('[" + strings.TrimSuffix(string(list), ",") + "]' AS Array(UInt64))"
}

// Text writes a text in hexadecimal, so that nothing in it can be taken for SQL.
func Text(text string) string { return fmt.Sprintf("unhex('%x')", text) }

// Lines writes texts that have no line break as an array. With none it has the empty text.
func Lines(texts []string) string {
	return "splitByChar('\\n', " + Text(strings.Join(texts, "\n")) + ")"
}

// Moment writes a time, to the millisecond.
func Moment(t time.Time) string {
	return fmt.Sprintf("fromUnixTimestamp64Milli(toInt64(%d), 'UTC')", max(t.UnixMilli(), 0))
}

// Mapped writes what a table of numbers has for a key, or else another expression.
func Mapped(key string, from, to []uint64, otherwise string) string {
	if len(from) == 0 {
		return otherwise
	}
	return "transform(" + key + ", " + Keys(from) + ", " + Keys(to) + ", " + otherwise + ")"
}
