package fetch

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"medya/internal/feed"
	"medya/internal/words"
)

// maxCodings is how many times over a body may be compressed.
const maxCodings = 3

// decoders holds more than is asked for, because caches serve the copy that they have.
var decoders = map[string]func(*bufio.Reader) (io.ReadCloser, error){
	"gzip": gunzip, "x-gzip": gunzip, "deflate": inflate,
	"br": func(r *bufio.Reader) (io.ReadCloser, error) { return io.NopCloser(brotli.NewReader(r)), nil },
	"zstd": func(r *bufio.Reader) (io.ReadCloser, error) {
		// RFC 9659 allows a window of 8 MB.
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxBody))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	},
}

func gunzip(r *bufio.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

// inflate also takes the bare stream that some servers send instead of zlib's format (RFC 9110, 8.4.1.2).
func inflate(r *bufio.Reader) (io.ReadCloser, error) {
	header, _ := r.Peek(2) // a shorter body fails in either format
	if len(header) == 2 && header[0]&0x0f == 8 && (int(header[0])<<8|int(header[1]))%31 == 0 {
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}

// codings lists a body's compressions in the order applied. Like browsers it skips other words, such as "utf-8" or "none".
func codings(header http.Header) (names []string) {
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Content-Encoding"), ",")), ",") {
		if decoders[strings.TrimSpace(name)] != nil {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func readBody(answer *http.Response, h hop) ([]byte, error) {
	applied := codings(answer.Header)
	if len(applied) > maxCodings {
		return nil, words.Errorf("the body is compressed more than %d times over", maxCodings)
	} else if !h.truncate && applied == nil && answer.ContentLength > int64(h.limit) {
		return nil, feed.TooLargeError(h.limit)
	}
	body, err := decompress(answer.Body, applied, h.limit+1)
	switch {
	case len(body) > h.limit && h.truncate:
		return body[:h.limit], nil
	case len(body) > h.limit, errors.As(err, new(*http.MaxBytesError)), errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, zstd.ErrWindowSizeExceeded):
		return nil, feed.TooLargeError(MaxBody)
	case err != nil && isDropped(err):
		return nil, words.Errorf("the download broke off: the server closed the connection before the end of the body")
	case err != nil && applied != nil:
		return nil, words.Errorf("the body, sent as %s, could not be unpacked: %s", strings.Join(applied, ", "), err)
	case err != nil:
		return nil, words.Errorf("the download broke off: %s", err)
	case h.truncate:
		return body, nil
	}
	return feed.Unzip(body, h.limit)
}

// decompress reads at most limit bytes of the plain body.
func decompress(body io.ReadCloser, applied []string, limit int) ([]byte, error) {
	for _, name := range slices.Backward(applied) {
		// Each layer is bounded too, since endless input may unpack to nothing. Packing can add a little.
		packed := bufio.NewReader(http.MaxBytesReader(nil, body, MaxBody+MaxBody/8))
		if _, err := packed.Peek(1); errors.Is(err, io.EOF) { // servers label an empty body like any other
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		unpacked, err := decoders[name](packed)
		if err != nil {
			return nil, err
		}
		defer unpacked.Close()
		body = unpacked
	}
	return io.ReadAll(io.LimitReader(body, int64(limit)))
}
