package api

import (
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"medya/internal/deliver/export"
)

// ofFiles describes a route that answers with a file of one of the media types.
func ofFiles(operation huma.Operation, mediaTypes map[string]string) huma.Operation {
	content := map[string]*huma.MediaType{}
	for _, mediaType := range mediaTypes {
		schema := &huma.Schema{Type: huma.TypeString}
		if !strings.HasPrefix(mediaType, "text/") {
			schema.Format = "binary"
		}
		content[mediaType] = &huma.MediaType{Schema: schema}
	}
	operation.Responses = map[string]*huma.Response{"200": {Description: "The file", Content: content}}
	return operation
}

func send(file export.Download, err error) (*huma.StreamResponse, error) {
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer file.Close()
		_, w := humago.Unwrap(ctx)
		w.Header().Set("Content-Type", file.MediaType)
		w.Header().Set("Content-Disposition", export.Disposition(file.Name))
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(export.DownloadTime)) // only a test's recorder has none
		_, _ = io.Copy(w, file)                                                                 // it fails only if the caller has left
	}}, nil
}
