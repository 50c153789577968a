package worker

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

// certificateFiles serves a certificate, and takes up a renewed one without a restart.
type certificateFiles struct {
	certificatePath, keyPath string

	mu       sync.Mutex
	loaded   *tls.Certificate
	modified time.Time
}

// webTLS is nil if the pages speak plain HTTP.
func (s Settings) webTLS() (*tls.Config, error) {
	if s.WebCertificate == "" && s.WebKey == "" {
		return nil, nil
	} else if s.WebCertificate == "" || s.WebKey == "" {
		return nil, errors.New("--web-tls-cert and --web-tls-key go together")
	}
	files := &certificateFiles{certificatePath: s.WebCertificate, keyPath: s.WebKey}
	if _, err := files.current(nil); err != nil {
		return nil, fmt.Errorf("read --web-tls-cert and --web-tls-key: %w", err)
	}
	return &tls.Config{GetCertificate: files.current}, nil
}

func (f *certificateFiles) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	file, err := os.Stat(f.certificatePath)
	if err == nil && !file.ModTime().Equal(f.modified) {
		var pair tls.Certificate
		pair, err = tls.LoadX509KeyPair(f.certificatePath, f.keyPath)
		if err == nil {
			f.loaded, f.modified = &pair, file.ModTime()
		}
	}
	if f.loaded != nil { // a renewal may have written only one of the two files so far
		return f.loaded, nil
	}
	return nil, err
}
