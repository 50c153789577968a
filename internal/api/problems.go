package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/deliver/export"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/source"
)

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// statusOf is 0 for an error that is not the caller's to know.
func statusOf(err error) int {
	switch {
	case errors.Is(err, account.ErrUnknownActor):
		return http.StatusUnauthorized
	case errors.Is(err, caller.ErrForbidden), errors.Is(err, account.ErrPaused):
		return http.StatusForbidden
	case errors.Is(err, model.ErrNotFound):
		return http.StatusNotFound
	case is[*caller.ExistsError](err), is[*source.NotPolledError](err), errors.Is(err, caller.ErrLockLost):
		return http.StatusConflict
	case is[*caller.InvalidError](err), is[*watch.SyntaxError](err), is[*caller.AmbiguousError](err), is[*source.NoFeedError](err), is[*export.TooManyError](err):
		return http.StatusUnprocessableEntity
	case is[*caller.TooFastError](err):
		return http.StatusTooManyRequests
	case is[*caller.NotSentError](err):
		return http.StatusBadGateway
	case errors.Is(err, caller.ErrNoWorker):
		return http.StatusServiceUnavailable
	}
	return 0
}

// Explain gives the parts of an RFC 9457 problem, and logs an error that the caller is not told of.
func Explain(ctx context.Context, log *slog.Logger, operation string, err error) (status int, detail string, header http.Header) {
	status, detail, header = statusOf(err), err.Error(), http.Header{}
	if tooFast, found := errors.AsType[*caller.TooFastError](err); found {
		header.Set("Retry-After", strconv.Itoa(tooFast.Seconds()))
	}
	switch {
	case status == http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case caller.IsOverLimit(err):
		status, detail = http.StatusServiceUnavailable, "that needs more memory or time than a request may take: ask for less"
	case status == 0:
		status, detail = http.StatusInternalServerError, "the worker's log has the cause: try again in a moment"
		if ctx.Err() == nil {
			log.Error("a request to the API failed", "operation", operation, "error", err)
		}
	}
	return status, detail, header
}

// problem is for a handler to return.
func (a *server) problem(ctx context.Context, operation string, err error) error {
	status, detail, header := Explain(ctx, a.log, operation, err)
	return huma.ErrorWithHeaders(huma.NewError(status, detail), header)
}

// refuse answers a request that does not get as far as its handler.
func (a *server) refuse(ctx huma.Context, err error) {
	status, detail, header := Explain(ctx.Context(), a.log, ctx.Operation().OperationID, err)
	for name := range header {
		ctx.SetHeader(name, header.Get(name))
	}
	_ = huma.WriteErr(a.huma, ctx, status, detail) // it fails only if the caller has left
}
