package db

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// ClickHouse's codes for errors.
const (
	codeCannotWrite    = 75
	codeTimeout        = 159
	codeTooManyQueries = 202
	codeSameQueryID    = 216
	codeMemoryLimit    = 241
	codeReadOnlyTable  = 242
	codeNoSpace        = 243
	codeTooManyParts   = 252
)

func hasCode(err error, codes ...int32) bool {
	refusal, refused := errors.AsType[*clickhouse.Exception](err)
	return refused && slices.Contains(codes, refusal.Code)
}

// IsOutage reports whether an error says that the server can serve nobody, whatever was asked of it.
func IsOutage(err error) bool {
	_, unreachable := errors.AsType[net.Error](err)
	return unreachable || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		hasCode(err, codeCannotWrite, codeTooManyQueries, codeReadOnlyTable, codeNoSpace, codeTooManyParts)
}

// IsOverLimit reports whether a query was stopped for taking too much memory or time.
func IsOverLimit(err error) bool { return hasCode(err, codeMemoryLimit, codeTimeout) }
