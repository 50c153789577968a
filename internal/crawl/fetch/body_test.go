package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

func pack(t *testing.T, body []byte, formats string) []byte {
	t.Helper()
	for format := range strings.FieldsSeq(formats) {
		var packed bytes.Buffer
		var packer io.WriteCloser
		var err error
		switch format {
		case "gzip":
			packer = gzip.NewWriter(&packed)
		case "zlib":
			packer = zlib.NewWriter(&packed)
		case "raw":
			packer, err = flate.NewWriter(&packed, flate.BestSpeed)
		case "br":
			packer = brotli.NewWriterLevel(&packed, 2)
		case "zstd":
			packer, err = zstd.NewWriter(&packed)
		}
		_, writeErr := packer.Write(body)
		if err := errors.Join(err, writeErr, packer.Close()); err != nil {
			t.Fatal(err)
		}
		body = packed.Bytes()
	}
	return body
}

func encoded(label string, body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", label)
		_, _ = w.Write(body)
	}
}

func TestCompressionThatWasNotAskedFor(t *testing.T) {
	full := bytes.Repeat([]byte("haberler"), MaxBody/8)
	for formats, label := range map[string]string{
		"br": "br", "zstd": "ZSTD", "zlib": "deflate", "raw": "deflate", "gzip": "x-gzip", "gzip br": "gzip, br", "": "utf-8",
	} {
		packed := pack(t, full, formats)
		onWeb(t, pages{
			"a.localhost/robots.txt": encoded(label, pack(t, []byte("User-agent: *\nDisallow: /private"), formats)),
			"a.localhost/full":       encoded(label, packed),
			"a.localhost/over":       encoded(label, pack(t, append(full, '.'), formats)),
			"a.localhost/cut":        encoded(label, packed[:len(packed)/2]),
			"b.localhost/robots.txt": encoded(label, nil),
		}, func(t *testing.T, c *Client, _ *web) {
			if got := mustGet(t, c, request("a.localhost/full")).Body; !bytes.Equal(got, full) {
				t.Errorf("%s: got %d bytes", formats, len(got))
			}
			_ = refused[*Failure](t, c, "a.localhost/over", "8 MB")
			_ = refused[*DisallowedError](t, c, "a.localhost/private", "/private")
			_ = refused[*Failure](t, c, "b.localhost/rss", "HTTP 404")
			if formats != "" {
				_ = refused[*Failure](t, c, "a.localhost/cut", "broke off")
			}
		})
	}
}

func TestABodyThatCannotBeUnpackedIsNamed(t *testing.T) {
	onWeb(t, pages{"a.localhost/plain": encoded("zstd", []byte("<rss/>")), "a.localhost/deep": encoded("br,br,br,br", nil)},
		func(t *testing.T, c *Client, _ *web) {
			_ = refused[*Failure](t, c, "a.localhost/plain", "sent as zstd")
			_ = refused[*Failure](t, c, "a.localhost/deep", "more than 3 times")
		})
}

func TestADroppedConnectionIsExplained(t *testing.T) {
	const unanswered, cut = "closed the connection without an answer", "closed the connection before the end"
	for path, tt := range map[string]struct{ sent, want string }{
		"/closed":  {"", unanswered},
		"/reset":   {"", unanswered},
		"/headers": {"HTTP/1.1 200 OK\r\nServer: a\r\n", unanswered},
		"/body":    {"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n<rss>", cut},
		"/chunks":  {"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n<rss>\r\n", cut},
	} {
		routes := http.NewServeMux()
		routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			_, _ = io.WriteString(conn, tt.sent)
			if path == "/reset" {
				_ = conn.(*net.TCPConn).SetLinger(0)
			}
		})
		server := httptest.NewServer(routes)
		t.Cleanup(server.Close)
		_ = refused[*Failure](t, New(Config{AllowPrivate: true}, nil), server.Listener.Addr().String()+path, tt.want)
	}
}
