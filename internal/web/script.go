package web

import (
	_ "embed"
	"io"
	"net/http"
)

//go:embed round.js
var script string

func serveScript(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	_, _ = io.WriteString(w, script) // it fails only if the visitor has left
}
